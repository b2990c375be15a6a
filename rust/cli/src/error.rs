//! Why a verb fails.

use std::io;
use std::path::PathBuf;

/// The result of anything in this crate that can fail.
pub type Result<T> = std::result::Result<T, Error>;

/// A failure that ends a verb, or the answer to one line of a batch.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum Error {
    #[error("`{option}` would replace {}, which {reason}", path.display())]
    WouldOverwrite { option: &'static str, path: PathBuf, reason: String },
    #[error("{} is no output of `review --format json`: {reason}", path.display())]
    NoReview { path: PathBuf, reason: String },
    #[error(
        "a calibration is kept in a project's cache. Run this in a Lake project and without \
         `--no-cache`, or pass `--into FOLDER`."
    )]
    NoCache,
    #[error("cannot write the output: {0}")]
    Output(#[from] io::Error),
    /// The user's statements cannot be used.
    #[error("{0}")]
    Input(String),
    #[error(transparent)]
    Mcp(#[from] interesting_mcp::error::Error),
    #[error(transparent)]
    Research(#[from] interesting_research::error::Error),
    #[error(transparent)]
    Llm(#[from] interesting_llm::error::Error),
    #[error(transparent)]
    Engine(#[from] interesting_engine::error::Error),
    #[error(transparent)]
    Search(#[from] interesting_search::error::Error),
    #[error(transparent)]
    Inference(#[from] interesting_inference::error::Error),
    #[error(transparent)]
    Predict(#[from] interesting_predict::error::Error),
    #[error(transparent)]
    Project(#[from] interesting_project::error::Error),
    #[error(transparent)]
    Scoring(#[from] interesting_scoring::error::Error),
    #[error(transparent)]
    Base(#[from] interesting_base::error::Error),
}
