//! Why there is no prediction.

/// The result of anything in this crate that can fail.
pub type Result<T> = std::result::Result<T, Error>;

/// A failure in describing a statement, or in estimating its V.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum Error {
    /// The failure of an [`Estimator`](crate::estimator::Estimator).
    #[error(transparent)]
    Estimator(Box<dyn std::error::Error + Send + Sync>),
    #[error(transparent)]
    Project(#[from] interesting_project::error::Error),
    #[error(transparent)]
    Scoring(#[from] interesting_scoring::error::Error),
    #[error(transparent)]
    Base(#[from] interesting_base::error::Error),
}
