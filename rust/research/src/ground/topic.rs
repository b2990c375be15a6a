//! Finds the definitions or the theorems that are most related to a text.

use interesting_base::progress::Progress;
use interesting_llm::embed::Embedder;
use interesting_project::Project;
use interesting_scoring::library::Node;

use super::entries::Kind;
use super::index::{Docstrings, Index};
use super::propagate::top_indices;
use super::query::{Query, Weights};
use super::shortlist::{Shortlist, Statements};
use super::store::EmbeddingStore;
use crate::error::{Error, Result};

/// The `count` definitions of the chosen modules that are nearest to `text`, best first.
/// No theorem is embedded for this.
pub fn definitions_about(
    project: &Project,
    embedder: &Embedder,
    text: &str,
    count: usize,
    progress: &dyn Progress,
) -> Result<Vec<Node>> {
    let (mut query, store) = (query_for(text)?, EmbeddingStore::new(embedder, &project.cache));
    let mut index = Index::read(project, Kind::Definitions, Docstrings::Shown, progress)?;
    index.embed(&store, |_, _| (), progress)?;
    query.vectors.push(&store.embed_uncached(text, progress)?);
    let scores = Weights::SIMILARITY.own(&index, &query.signals(&index));
    Ok(top_indices(&scores, count).into_iter().map(|row| index.nodes[row]).collect())
}

/// The `count` theorems of `index` that say what `text` does, best first, be they main results or
/// not. Without the `store` that has embedded the index, only keywords count.
pub fn theorems_about(
    project: &Project,
    index: &Index,
    store: Option<&EmbeddingStore>,
    text: &str,
    count: usize,
    progress: &dyn Progress,
) -> Result<Vec<Node>> {
    let mut query = query_for(text)?;
    query.vectors =
        store.iter().map(|s| s.embed_uncached(text, progress)).collect::<Result<_>>()?;
    let weights = if store.is_some() { Weights::SHIPPED } else { Weights::KEYWORDS };
    let mut shortlist =
        Shortlist::new(project.library(), index, &query, Weights { prior: 0.0, ..weights }, count);
    if let Some(store) = store {
        shortlist
            .read(&query, &Statements::embed(index, store, "a topic", [&shortlist], progress)?);
    }
    let ranked = shortlist.ranked(count).into_iter();
    Ok(ranked.map(|(member, _)| index.nodes[shortlist.graph.row(member)]).collect())
}

fn query_for(text: &str) -> Result<Query> {
    match text.contains(char::is_alphanumeric) {
        true => Ok(Query::of_text(text)),
        false => Err(Error::Paper("the topic has no words. Say what it is about.".into())),
    }
}
