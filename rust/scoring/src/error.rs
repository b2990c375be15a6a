//! Why a name has no score, or a library cannot be linked.

use interesting_base::text::{did_you_mean, list};

/// The result of anything in this crate that can fail.
pub type Result<T> = std::result::Result<T, Error>;

/// A failure in looking up or scoring theorems.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum Error {
    #[error("unknown name `{name}`.{}", did_you_mean(near))]
    UnknownName { name: String, near: Vec<String> },
    #[error("several modules declare `{name}`. Write one of {}.", list(choices))]
    AmbiguousName { name: String, choices: Vec<String> },
    #[error("`{0}` has no score: it was generated, or is part of another declaration.")]
    Generated(String),
    #[error("`{0}` is not a theorem.")]
    NoTheorem(String),
    #[error(
        "these modules hold more than {0} constants, which is the limit. Score fewer at a time."
    )]
    TooLarge(usize),
    /// The failure of the function that a caller gave for reading statements.
    #[error(transparent)]
    ReadingStatements(Box<dyn std::error::Error + Send + Sync>),
    #[error(transparent)]
    Base(#[from] interesting_base::error::Error),
}
