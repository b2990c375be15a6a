//! What is behind our locks is whole at every moment, so a panic elsewhere cannot spoil it.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// Takes `mutex`, even after a thread has panicked with it.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
