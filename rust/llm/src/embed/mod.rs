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
pub use files::MINILM;
use files::ModelFiles;
use local::LocalEmbedder;

/// The options that choose an embedder.
pub struct EmbedderOptions {
    /// A folder with the embedder's `tokenizer.json` and `model.onnx`. Without one, it is the
    /// endpoint in the environment, or else all-MiniLM-L6-v2.
    pub embedder: Option<PathBuf>,
    /// What runs a local embedder.
    pub provider: Provider,
}

enum Backend {
    Local(Box<LocalEmbedder>),
    Remote(Box<Client>),
}

/// Turns texts into vectors.
pub struct Embedder {
    backend: Backend,
    identity: String,
    /// Warnings for the user: a provider that could not be used, or a download that was not saved.
    pub warnings: Vec<String>,
}

impl EmbedderOptions {
    /// Loads the chosen embedder. The default one is downloaded on first use.
    pub fn open(&self, progress: &dyn Progress) -> Result<Embedder> {
        let mut warnings = Vec::new();
        let files = match &self.embedder {
            Some(folder) => ModelFiles::read(folder)?,
            None => match Settings::for_service(&EMBEDDINGS, |name| std::env::var_os(name))? {
                Some(settings) => return Embedder::at_endpoint(settings),
                None => ModelFiles::minilm(&mut warnings, progress)?,
            },
        };
        progress.stage("Loading the embedder", 0);
        let backend =
            Backend::Local(Box::new(LocalEmbedder::new(&files, self.provider, &mut warnings)?));
        Ok(Embedder { backend, identity: files.identity, warnings })
    }
}

impl Embedder {
    /// The embedder behind an endpoint. This sends nothing.
    pub fn at_endpoint(settings: Settings) -> Result<Self> {
        let client = Box::new(Client::new(settings)?);
        Ok(Self {
            identity: client.identity(),
            backend: Backend::Remote(client),
            warnings: Vec::new(),
        })
    }

    /// A text that is equal for two embedders only if they give the same vectors. It holds no
    /// credential, and may hold any character. For the default model it is [`MINILM`], in whichever
    /// folder.
    pub fn identity(&self) -> &str {
        &self.identity
    }

    /// A unit vector for each of `texts`, all of one dimension. Long texts are truncated. This
    /// starts a stage of `progress`, with a step for each text.
    pub fn embed(&self, texts: &[&str], progress: &dyn Progress) -> Result<Vec<Vec<f32>>> {
        progress.stage("Embedding", texts.len());
        let mut vectors = match &self.backend {
            Backend::Local(local) => local.embed(texts, progress),
            Backend::Remote(client) => remote::embed(client, texts, progress),
        }?;
        let width = vectors.first().map_or(0, Vec::len);
        for vector in &mut vectors {
            let norm = cosine(vector, vector).sqrt();
            if vector.len() != width || !norm.is_normal() {
                return Err(Error::Embedder(format!(
                    "{} gave vectors that are zero, not finite, or of several lengths.",
                    self.identity
                )));
            }
            vector.iter_mut().for_each(|value| *value /= norm);
        }
        Ok(vectors)
    }
}

/// The cosine similarity of two unit vectors.
pub fn cosine(a: &[f32], b: &[f32]) -> f32 {
    const LANES: usize = 16;
    // Separate sums let the compiler use vector instructions.
    let ((a, a_rest), (b, b_rest)) = (a.as_chunks::<LANES>(), b.as_chunks::<LANES>());
    let mut sums = [0.0; LANES];
    for (a, b) in a.iter().zip(b) {
        for lane in 0..LANES {
            sums[lane] += a[lane] * b[lane];
        }
    }
    sums.into_iter().chain(a_rest.iter().zip(b_rest).map(|(a, b)| a * b)).sum()
}
