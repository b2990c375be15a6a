//! Repeats a failed request, with exponential backoff.

use std::cell::Cell;
use std::time::Duration;

use backon::{BlockingRetryable, ExponentialBuilder};

/// The longest `Retry-After` that is waited for. A longer one ends the retries.
pub const MAX_PAUSE: Duration = Duration::from_secs(120);

/// The largest share by which a pause is lengthened at random, so that clients do not retry in step.
const JITTER: f64 = 0.25;

/// Why one try has failed, and whether another could succeed.
pub enum Failure<E> {
    /// Another try would fail in the same way.
    Permanent(E),
    /// Another try may succeed.
    Transient {
        /// The error to return if this try is the last.
        error: E,
        /// How many tries the request gets in all, if it fails in this way.
        max_tries: u32,
        /// The pause that the server has asked for.
        retry_after: Option<Duration>,
    },
}

/// Calls `attempt` with 1, 2, … until it succeeds, fails permanently, or has no tries left.
///
/// Between two tries, `wait` is called with the pause: the server's `Retry-After`, or else
/// `first_pause`, doubled for each earlier failure.
pub fn retry<T, E>(
    first_pause: Duration,
    mut attempt: impl FnMut(u32) -> Result<T, Failure<E>>,
    mut wait: impl FnMut(Duration),
) -> Result<T, E> {
    let backoff = ExponentialBuilder::new().with_min_delay(first_pause);
    let tries = Cell::new(0);
    let numbered_attempt = || {
        tries.set(tries.get() + 1);
        attempt(tries.get())
    };
    let should_retry = |failure: &Failure<E>| match *failure {
        Failure::Permanent(_) => false,
        Failure::Transient { max_tries, retry_after, .. } => {
            tries.get() < max_tries && retry_after.is_none_or(|pause| pause <= MAX_PAUSE)
        }
    };
    let pause = |failure: &Failure<E>, doubled: Duration| match *failure {
        Failure::Transient { retry_after: Some(pause), .. } => wait(pause),
        _ => wait(doubled.mul_f64(1.0 + JITTER * fastrand::f64())),
    };
    numbered_attempt
        .retry(backoff.without_max_times().with_max_delay(MAX_PAUSE))
        .when(should_retry)
        // The pause is made in `notify`, because a sleeper sees no failure and cannot borrow.
        .notify(pause)
        .sleep(|_| ())
        .call()
        .map_err(|(Failure::Permanent(error) | Failure::Transient { error, .. })| error)
}
