//! Why there is no prediction.

/// The result of anything in this crate that can fail.
pub type Result<T> = std::result::Result<T, Error>;

/// A failure in opening or running a model.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum Error {
    #[error("cannot use the model in {folder}: {reason}")]
    Model { folder: String, reason: String },
    #[error("cannot predict with the provider `{provider}`: {reason}.")]
    Provider { provider: &'static str, reason: String },
    #[error(transparent)]
    Project(#[from] interesting_project::error::Error),
    #[error(transparent)]
    Scoring(#[from] interesting_scoring::error::Error),
    #[error(transparent)]
    Base(#[from] interesting_base::error::Error),
}
