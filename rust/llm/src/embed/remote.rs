//! Embeds texts at an endpoint, several requests at a time.

use std::sync::OnceLock;

use interesting_base::progress::Progress;
use interesting_search::language_model::ModelError;
use rayon::prelude::*;

use crate::chat::Client;
use crate::error::{Error, Result};
use crate::text::prefix;

/// The number of texts in one request. Hugging Face's server takes no more by default.
const BATCH_SIZE: usize = 32;

/// How much of a text is sent. Some servers refuse more than 512 tokens instead of truncating.
const MAX_BYTES: usize = 1_000;

/// Cancels all requests once one has failed.
struct CancelOnError<'a> {
    progress: &'a dyn Progress,
    first_error: OnceLock<ModelError>,
}

impl Progress for CancelOnError<'_> {
    fn cancelled(&self) -> bool {
        self.first_error.get().is_some() || self.progress.cancelled()
    }
}

/// The embedding of each of `texts`, not yet normalised.
pub fn embed(client: &Client, texts: &[&str], progress: &dyn Progress) -> Result<Vec<Vec<f32>>> {
    // Servers refuse an empty text.
    let texts = texts.iter().map(|text| prefix(text, MAX_BYTES));
    let texts = Vec::from_iter(texts.map(|text| if text.is_empty() { " " } else { text }));
    let pool = rayon::ThreadPoolBuilder::new().num_threads(client.parallel()).build();
    let pool = pool.map_err(|error| Error::Embedder(format!("{error}.")))?;
    let requests = CancelOnError { progress, first_error: OnceLock::new() };
    let embed_batch = |batch: &[&str]| {
        let answer = client.embeddings(batch, &requests);
        let vectors =
            answer.map_err(|error| drop(requests.first_error.set(error))).unwrap_or_default();
        vectors.into_iter().inspect(|_| progress.step())
    };
    let vectors =
        pool.install(|| texts.par_chunks(BATCH_SIZE).flat_map_iter(embed_batch).collect());
    match requests.first_error.into_inner() {
        None => Ok(vectors),
        Some(ModelError::Cancelled) => Err(interesting_base::error::Error::Cancelled.into()),
        Some(error) => Err(Error::Embedder(error.to_string())),
    }
}
