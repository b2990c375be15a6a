//! Finds the definitions or the theorems that are most related to a text.

use interesting_base::progress::Progress;
use interesting_llm::embed::Embedder;
use interesting_project::Project;
use interesting_scoring::library::Node;

use super::propagate::top_indices;
use super::store::EmbeddingStore;
use super::theorems::{SEEDS, TheoremGraph};
use super::{Index, Kind, Weights};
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
    check_words(text)?;
    let store = EmbeddingStore::new(embedder, &project.cache);
    let index = Index::open(project, &store, Kind::Definitions, progress)?;
    let scores = own_scores(&index, &store, text, progress)?;
    Ok(top_indices(&scores, count).into_iter().map(|row| index.nodes[row]).collect())
}

/// The `count` theorems of `index` that are most related to `text`, best first.
pub fn theorems_about(
    project: &Project,
    index: &Index,
    store: &EmbeddingStore,
    text: &str,
    count: usize,
    progress: &dyn Progress,
) -> Result<Vec<Node>> {
    check_words(text)?;
    let own = own_scores(index, store, text, progress)?;
    let graph = TheoremGraph::grow(project.library(), index, &own, SEEDS.max(count));
    let ranked = graph.ranked(Weights::SHIPPED, count).into_iter();
    Ok(ranked.map(|(member, _)| index.nodes[graph.row(member)]).collect())
}

fn check_words(text: &str) -> Result<()> {
    match text.contains(char::is_alphanumeric) {
        true => Ok(()),
        false => Err(Error::Paper("the topic has no words. Say what it is about.".into())),
    }
}

/// How near each row of `index` is to `text`, by its embedding and its keywords.
fn own_scores(
    index: &Index,
    store: &EmbeddingStore,
    text: &str,
    progress: &dyn Progress,
) -> Result<Vec<f32>> {
    let cosines = index.vectors.cosines(&store.embed_uncached(text, progress)?);
    Ok(Weights::SHIPPED.own(&cosines, &index.keywords.scores(text)))
}
