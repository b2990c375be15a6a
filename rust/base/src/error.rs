//! The failures that can happen anywhere. The error type of every other crate includes them.

use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;

/// The result of anything in this crate that can fail.
pub type Result<T> = std::result::Result<T, Error>;

/// A file that cannot be used, a cancellation, or a bug.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum Error {
    #[error("{}: {source}", path.display())]
    File { path: PathBuf, source: io::Error },
    #[error("cancelled")]
    Cancelled,
    #[error("internal error: {0}. Please report it.")]
    Internal(String),
}

/// The error for a bug in this program.
pub fn internal(cause: impl std::fmt::Display) -> Error {
    Error::Internal(cause.to_string())
}

/// Attaches `path` to an I/O error, as in `File::open(path).map_err(at_path(path))`.
pub fn at_path(path: impl Into<PathBuf>) -> impl FnOnce(io::Error) -> Error {
    let path = path.into();
    |source| Error::File { path, source }
}

/// Runs `work`, and turns a panic in it into an internal error.
pub fn catch_panic<T, E: From<Error>>(
    work: impl FnOnce() -> std::result::Result<T, E>,
) -> std::result::Result<T, E> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| {
        let text = panic.downcast_ref::<String>().map(String::as_str);
        Err(internal(text.or(panic.downcast_ref::<&str>().copied()).unwrap_or("a panic")).into())
    })
}
