//! Why a tool has no answer.

/// The result of anything in this crate that can fail.
pub type Result<T> = std::result::Result<T, Error>;

/// A wrong call, a broken connection, or the failure of a layer below.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum Error {
    /// A tool's arguments are wrong.
    #[error("{0}")]
    Arguments(String),
    #[error("the connection to the client failed: {0}")]
    Connection(String),
    #[error(transparent)]
    Research(#[from] interesting_research::error::Error),
    #[error(transparent)]
    Llm(#[from] interesting_llm::error::Error),
    #[error(transparent)]
    Inference(#[from] interesting_inference::error::Error),
    #[error(transparent)]
    Engine(#[from] interesting_engine::error::Error),
    #[error(transparent)]
    Search(#[from] interesting_search::error::Error),
    #[error(transparent)]
    Project(#[from] interesting_project::error::Error),
    #[error(transparent)]
    Base(#[from] interesting_base::error::Error),
}
