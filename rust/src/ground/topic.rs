//! The definitions that a text is about.

use super::context::best;
use super::store::Store;
use super::{Index, Kind, Weights};
use crate::embed::Embedder;
use crate::error::{Error, Result};
use crate::library::Node;
use crate::project::Loaded;
use crate::watch::Watch;

/// The `count` definitions of the chosen modules that are nearest to `text`, best first.
/// No theorem is embedded for this.
pub fn definitions_about(
    loaded: &Loaded,
    embedder: &Embedder,
    text: &str,
    count: usize,
    watch: &dyn Watch,
) -> Result<Vec<Node>> {
    if !text.contains(char::is_alphanumeric) {
        return Err(Error::Paper("the topic has no words. Say what it is about.".into()));
    }
    let store = Store::new(embedder, loaded.cache);
    let index = Index::open(loaded, &store, Kind::Definitions, watch)?;
    let cosines = index.vectors.cosines(&store.once(text, watch)?);
    let scores = Weights::SHIPPED.own(&cosines, &index.keywords.scores(text));
    Ok(best(&scores, count).into_iter().map(|row| index.nodes[row]).collect())
}
