//! Why a discovery run, a paper, a list of conjectures or a dataset cannot be processed.

use std::path::PathBuf;

/// The result of anything in this crate that can fail.
pub type Result<T> = std::result::Result<T, Error>;

/// A failure of one of the research tools.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum Error {
    #[error("{}: {reason}", folder.display())]
    Run { folder: PathBuf, reason: String },
    #[error("{0}")]
    Paper(String),
    #[error("cannot read statements from {file}: {reason}.")]
    Unreadable { file: String, reason: String },
    #[error("cannot use {file} as a reference set: {reason}.")]
    Reference { file: String, reason: String },
    #[error("there are more than {0} statements, which is the limit. Score fewer at a time.")]
    TooManyStatements(usize),
    #[error("these modules have no {0}. Name more of them.")]
    TooFew(&'static str),
    #[error(
        "these modules give {0} labels, in too few modules or theorems to calibrate on. Name more \
         of them."
    )]
    TooFewToCalibrate(usize),
    #[error(
        "no set of premises falls into the `validation` part. Name more modules, try another \
         `--seed`, or do without: `--validation-sets 0`."
    )]
    NoValidationSet,
    /// A discovery run, or the judging of one, cannot go on.
    #[error("{0}")]
    Discovery(String),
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
