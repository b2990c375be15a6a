//! Why a worker has no answer.

/// The result of anything in this crate that can fail.
pub type Result<T> = std::result::Result<T, Error>;

/// A failure of a search, or of another job in a worker.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum Error {
    /// The worker refused the job, or cannot open its file.
    #[error("{0}")]
    Worker(String),
    /// The worker crashed, or went past a limit on time or memory. The next job gets a new one.
    #[error("{0}")]
    Stopped(String),
    /// The failure of a function that the caller gave.
    #[error(transparent)]
    Callback(Box<dyn std::error::Error + Send + Sync>),
    #[error(transparent)]
    Predict(#[from] interesting_predict::error::Error),
    #[error(transparent)]
    Project(#[from] interesting_project::error::Error),
    #[error(transparent)]
    Scoring(#[from] interesting_scoring::error::Error),
    #[error(transparent)]
    Base(#[from] interesting_base::error::Error),
}
