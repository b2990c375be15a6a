//! Why a command in a Lean file has no answer.

use interesting_base::text::list;

/// The result of anything in this crate that can fail.
pub type Result<T> = std::result::Result<T, Error>;

/// A failure to show on the command.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum Error {
    #[error("rebuilt since this file imported it: {}. Restart the file.", list(.0))]
    ImportsRebuilt(Vec<String>),
    #[error(
        "the predictor is of another version of this package than the file has loaded. \
         Run `lake build interesting/predictor`, then restart the file."
    )]
    OtherPredictor,
    /// The predictor or the command-line program has failed.
    #[error("{0}")]
    Program(String),
    #[error(transparent)]
    Engine(#[from] interesting_engine::error::Error),
    #[error(transparent)]
    Search(#[from] interesting_search::error::Error),
    #[error(transparent)]
    Project(#[from] interesting_project::error::Error),
    #[error(transparent)]
    Scoring(#[from] interesting_scoring::error::Error),
    #[error(transparent)]
    Predict(#[from] interesting_predict::error::Error),
    #[error(transparent)]
    Base(#[from] interesting_base::error::Error),
}

impl Error {
    /// The message for the user.
    pub fn message(&self) -> String {
        use interesting_engine::error::Error::Project;
        match self {
            Self::Project(error) | Self::Engine(Project(error)) if error.needs_build() => {
                format!("{error} Then restart the file.")
            }
            _ => self.to_string(),
        }
    }
}
