//! Why an endpoint or an embedder cannot be used.

/// The result of anything in this crate that can fail.
pub type Result<T> = std::result::Result<T, Error>;

/// A wrong setting, or a failure in embedding text.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum Error {
    #[error("{variable} {problem}.")]
    Setting { variable: &'static str, problem: String },
    #[error("cannot embed the text: {0}")]
    Embedder(String),
    #[error(
        "cannot download {name} from {origin}: {reason}. Try again, set HF_ENDPOINT to a mirror, \
         or name a copy of the model with `--embedder FOLDER`."
    )]
    Download { name: String, origin: String, reason: String },
    #[error(transparent)]
    Inference(#[from] interesting_inference::error::Error),
    #[error(transparent)]
    Base(#[from] interesting_base::error::Error),
}

impl Error {
    /// The error for a bad environment variable. `problem` continues a sentence that starts with
    /// the variable's name, and must not quote the value, which may be a credential.
    pub fn setting(variable: &'static str, problem: impl Into<String>) -> Self {
        Self::Setting { variable, problem: problem.into() }
    }
}
