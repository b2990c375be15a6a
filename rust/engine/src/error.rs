//! Why the engine has no answer to a request.

use interesting_search::language_model::ModelError;

/// The result of anything in this crate that can fail.
pub type Result<T> = std::result::Result<T, Error>;

/// A wrong request, or the failure of a layer below the engine.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum Error {
    /// The request lacks something, or is too large.
    #[error("{0}")]
    InvalidRequest(String),
    #[error(transparent)]
    LanguageModel(#[from] ModelError),
    #[error(transparent)]
    Search(#[from] interesting_search::error::Error),
    #[error(transparent)]
    Predict(#[from] interesting_predict::error::Error),
    #[error(transparent)]
    Project(#[from] interesting_project::error::Error),
    #[error(transparent)]
    Scoring(#[from] interesting_scoring::error::Error),
    #[error(transparent)]
    Base(#[from] interesting_base::error::Error),
}
