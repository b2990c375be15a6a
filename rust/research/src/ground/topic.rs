//! Finds the definitions that are most related to a text.

use interesting_base::progress::Progress;
use interesting_llm::embed::Embedder;
use interesting_project::Project;
use interesting_scoring::library::Node;

use super::propagate::top_indices;
use super::store::EmbeddingStore;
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
    if !text.contains(char::is_alphanumeric) {
        return Err(Error::Paper("the topic has no words. Say what it is about.".into()));
    }
    let store = EmbeddingStore::new(embedder, &project.cache);
    let index = Index::open(project, &store, Kind::Definitions, progress)?;
    let cosines = index.vectors.cosines(&store.embed_uncached(text, progress)?);
    let scores = Weights::SHIPPED.own(&cosines, &index.keywords.scores(text));
    Ok(top_indices(&scores, count).into_iter().map(|row| index.nodes[row]).collect())
}
