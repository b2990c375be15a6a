//! How long work reports its progress, and learns that it was cancelled.

use crate::error::{Error, Result};

/// Receives the progress of a piece of work, and can cancel it. Calls come from any thread.
pub trait Progress: Sync {
    /// Starts a stage of `total` steps. A `total` of 0 means that the number is unknown.
    fn stage(&self, _label: &str, _total: usize) {}

    /// Counts one step of the current stage as done.
    fn step(&self) {}

    /// Whether the work should stop.
    fn cancelled(&self) -> bool {
        false
    }

    /// Fails with [`Error::Cancelled`] if the work should stop.
    fn check_cancelled(&self) -> Result<()> {
        if self.cancelled() { Err(Error::Cancelled) } else { Ok(()) }
    }
}

/// Shows no progress, and never cancels.
pub struct NoProgress;

impl Progress for NoProgress {}

/// Hides the stages and steps of a subtask, and still lets the whole task cancel it.
pub struct Quiet<'a>(pub &'a dyn Progress);

impl Progress for Quiet<'_> {
    fn cancelled(&self) -> bool {
        self.0.cancelled()
    }
}
