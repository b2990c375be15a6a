//! Sentence embeddings: a unit vector for each text, from a local network or from an endpoint.

mod download;
mod files;
mod local;
mod remote;

use std::path::PathBuf;

use interesting_base::progress::Progress;
use interesting_predict::estimator::Provider;

use crate::chat::{Client, EMBEDDINGS, Settings};
use crate::error::{Error, Result};
use files::Files;
pub use files::MINILM;
use local::Local;

/// The options that choose an embedder.
pub struct Choice {
    /// A folder with the embedder's `tokenizer.json` and `model.onnx`. Without one, it is the
    /// endpoint in the environment, or else all-MiniLM-L6-v2.
    pub embedder: Option<PathBuf>,
    /// What runs a local embedder.
    pub provider: Provider,
}

enum Source {
    Local(Box<Local>),
    Remote(Box<Client>),
}

/// Turns texts into vectors.
pub struct Embedder {
    source: Source,
    identity: String,
    /// What the user should hear: a provider that was passed over, or a download that was not kept.
    pub warnings: Vec<String>,
}

impl Choice {
    /// The embedder that was chosen, downloaded if need be.
    pub fn open(&self, progress: &dyn Progress) -> Result<Embedder> {
        let mut warnings = Vec::new();
        let files = match &self.embedder {
            Some(folder) => Files::read(folder)?,
            None => match Settings::of_service(&EMBEDDINGS, |name| std::env::var_os(name))? {
                Some(settings) => return Ok(Embedder::at_endpoint(settings)),
                None => Files::minilm(&mut warnings, progress)?,
            },
        };
        progress.stage("Loading the embedder", 0);
        let source = Source::Local(Box::new(Local::new(&files, self.provider, &mut warnings)?));
        Ok(Embedder { source, identity: files.identity, warnings })
    }
}

impl Embedder {
    /// The embedder behind an endpoint. This sends nothing.
    pub fn at_endpoint(settings: Settings) -> Self {
        let client = Box::new(Client::new(settings));
        Self { identity: client.identity(), source: Source::Remote(client), warnings: Vec::new() }
    }

    /// Equal for two embedders only if they give the same vectors. It holds no credential, and may
    /// hold any character. The default model's is [`MINILM`], from whichever folder.
    pub fn identity(&self) -> &str {
        &self.identity
    }

    /// A unit vector for each of `texts`, all of one length. Only the start of a long text counts.
    /// This begins a stage, and takes a step for each text.
    pub fn embed(&self, texts: &[&str], progress: &dyn Progress) -> Result<Vec<Vec<f32>>> {
        progress.stage("Embedding", texts.len());
        let mut vectors = match &self.source {
            Source::Local(local) => local.embed(texts, progress),
            Source::Remote(client) => remote::embed(client, texts, progress),
        }?;
        let width = vectors.first().map_or(0, Vec::len);
        for vector in &mut vectors {
            let length = cosine(vector, vector).sqrt();
            if vector.len() != width || !length.is_normal() {
                return Err(Error::Embedder(format!(
                    "{} gave vectors that are zero, not finite, or of several lengths.",
                    self.identity
                )));
            }
            vector.iter_mut().for_each(|value| *value /= length);
        }
        Ok(vectors)
    }
}

/// The cosine similarity of two unit vectors.
pub fn cosine(a: &[f32], b: &[f32]) -> f32 {
    // Separate sums let the compiler use vector instructions.
    let ((a, a_rest), (b, b_rest)) = (a.as_chunks::<16>(), b.as_chunks::<16>());
    let mut sums = [0.0; 16];
    for (a, b) in a.iter().zip(b) {
        for lane in 0..16 {
            sums[lane] += a[lane] * b[lane];
        }
    }
    sums.into_iter().chain(a_rest.iter().zip(b_rest).map(|(a, b)| a * b)).sum()
}

/// The first `bytes` of `text`, or a few less.
fn start(text: &str, bytes: usize) -> &str {
    &text[..text.floor_char_boundary(bytes)]
}
