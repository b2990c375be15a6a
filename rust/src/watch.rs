//! How long work reports its progress and learns that it is no longer wanted.

use crate::error::{Error, Result};

/// Whoever waits for a piece of work. Calls come from any thread.
pub trait Watch: Sync {
    /// A stage of `total` steps begins.
    fn stage(&self, _label: &'static str, _total: usize) {}

    /// One step of the current stage is done.
    fn step(&self) {}

    /// Whether the work should stop.
    fn cancelled(&self) -> bool {
        false
    }

    /// Fails if the work should stop.
    fn check(&self) -> Result<()> {
        if self.cancelled() { Err(Error::Cancelled) } else { Ok(()) }
    }
}

/// Nobody is watching.
pub struct Unwatched;

impl Watch for Unwatched {}
