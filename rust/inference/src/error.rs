//! Why a network cannot be run.

use interesting_predict::estimator::Provider;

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
}

/// An engine's own account of why it cannot load or run a network.
pub type RunError = Box<dyn std::error::Error>;

impl Error {
    /// The error for a failure of `provider`.
    pub(crate) fn of_provider(provider: Provider, cause: RunError) -> Self {
        let reason = cause.to_string().trim().trim_end_matches('.').into();
        Self::Provider { provider: provider.as_str(), reason }
    }
}
