//! Waits that end when the command is cancelled.

use std::time::Duration;

use crossbeam_channel::{Receiver, RecvTimeoutError};
use interesting_base::progress::Progress;
use parking_lot::{Mutex, MutexGuard};

use crate::error::Result;

/// How often a wait checks whether it was cancelled.
const POLL: Duration = Duration::from_millis(10);

/// Takes `mutex`. It fails once `progress` is cancelled.
pub fn lock<'a, T>(mutex: &'a Mutex<T>, progress: &dyn Progress) -> Result<MutexGuard<'a, T>> {
    loop {
        progress.check_cancelled()?;
        if let Some(guard) = mutex.try_lock_for(POLL) {
            return Ok(guard);
        }
    }
}

/// The next message, or `None` if its sender is gone. It fails once `progress` is cancelled.
pub fn receive<T>(receiver: &Receiver<T>, progress: &dyn Progress) -> Result<Option<T>> {
    loop {
        match receiver.recv_timeout(POLL) {
            Err(RecvTimeoutError::Timeout) => {}
            received => return Ok(received.ok()),
        }
        progress.check_cancelled()?;
    }
}
