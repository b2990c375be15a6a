//! Embeds texts at an endpoint, several requests at a time.

use std::sync::OnceLock;

use interesting_base::progress::Progress;
use interesting_search::language_model::ModelError;
use rayon::prelude::*;

use crate::chat::Client;
use crate::error::{Error, Result};

/// Texts in one request. Hugging Face's server takes no more by default.
const BATCH: usize = 32;

/// Bytes of a text that are sent. Some servers refuse more than 512 tokens, and cut nothing.
const LONGEST: usize = 1_000;

/// Calls off all requests once one has failed.
struct Together<'a>(&'a dyn Progress, OnceLock<ModelError>);

impl Progress for Together<'_> {
    fn cancelled(&self) -> bool {
        self.1.get().is_some() || self.0.cancelled()
    }
}

pub fn embed(client: &Client, texts: &[&str], progress: &dyn Progress) -> Result<Vec<Vec<f32>>> {
    // Servers refuse an empty text.
    let texts = texts.iter().map(|text| super::start(text, LONGEST));
    let texts = Vec::from_iter(texts.map(|text| if text.is_empty() { " " } else { text }));
    let pool = rayon::ThreadPoolBuilder::new().num_threads(client.parallel()).build();
    let pool = pool.map_err(|error| Error::Embedder(format!("{error}.")))?;
    let together = Together(progress, OnceLock::new());
    let ask = |batch: &[&str]| {
        let answer = client.embeddings(batch, &together);
        let vectors = answer.map_err(|failure| drop(together.1.set(failure))).unwrap_or_default();
        vectors.into_iter().inspect(|_| progress.step())
    };
    let vectors = pool.install(|| texts.par_chunks(BATCH).flat_map_iter(ask).collect());
    match together.1.into_inner() {
        None => Ok(vectors),
        Some(ModelError::Cancelled) => Err(interesting_base::error::Error::Cancelled.into()),
        Some(failure) => Err(Error::Embedder(failure.to_string())),
    }
}
