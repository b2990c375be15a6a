//! Stops the requests to an endpoint that keeps failing in the same way.

use std::time::{Duration, Instant};

use interesting_search::language_model::{ModelError, ModelResult};
use rustc_hash::FxHashMap;

/// After this many identical failures in a row, no more requests are sent.
const MAX_IDENTICAL_FAILURES: u32 = 5;

/// How long after the last of them a process that is still running tries again.
const REST: Duration = Duration::from_secs(600);

/// The latest failures of one endpoint.
#[derive(Default)]
pub struct Streak {
    /// The first wording of each distinct reason, by its [`essence`].
    wordings: FxHashMap<String, String>,
    reason: String,
    count: u32,
    last: Option<Instant>,
}

/// `reason` without its long words with digits, which tend to be the ids of requests.
fn essence(reason: &str) -> String {
    const LONGEST_STATUS: usize = 3;
    let is_id = |word: &str| word.len() > LONGEST_STATUS && word.contains(char::is_numeric);
    let words = reason.split(|c: char| !c.is_alphanumeric() && !"-_".contains(c));
    words.filter(|word| !is_id(word)).collect()
}

impl Streak {
    /// Fails if the endpoint is to be left alone.
    pub fn check(&self) -> ModelResult<()> {
        let Self { reason, count, last, .. } = self;
        if *count >= MAX_IDENTICAL_FAILURES && last.is_some_and(|last| last.elapsed() < REST) {
            return Err(ModelError::Unreachable(format!(
                "{reason} That was so {MAX_IDENTICAL_FAILURES} times in a row, so the model is not \
                 asked again."
            )));
        }
        Ok(())
    }

    /// Counts `error`, and returns it in the words that its reason first had.
    pub fn add(&mut self, mut error: ModelError) -> ModelError {
        if let ModelError::Unusable(reason) | ModelError::Unreachable(reason) = &mut error {
            let first = self.wordings.entry(essence(reason)).or_insert_with(|| reason.clone());
            reason.clone_from(first);
            self.count = if *reason == self.reason { self.count + 1 } else { 1 };
            (self.reason, self.last) = (reason.clone(), Some(Instant::now()));
        }
        error
    }

    /// Notes that the endpoint has worked.
    pub fn end(&mut self) {
        self.count = 0;
    }
}
