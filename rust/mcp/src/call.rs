//! One call of a tool: its deadline, its progress, and what it has found so far.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use interesting_base::progress::Progress;
use interesting_base::text::count;
use parking_lot::{Mutex, MutexGuard};
use serde_json::{Value, json};

use crate::answer::Answer;
use crate::error::Result;

/// For how long after its deadline a call may go on loading, so that the next call finds it done.
const MAX_WARM_UP: Duration = Duration::from_secs(1800);

/// How often a call that waits for another checks whether it should stop.
const LOCK_POLL: Duration = Duration::from_millis(25);

/// The share of the time that is left which a search gets. The rest is for checking what it finds.
const SEARCH_SHARE: f64 = 0.85;

#[derive(Default)]
struct Stage {
    label: String,
    done: usize,
    total: usize,
}

/// A call under way. As a [`Progress`], it stops the work at its deadline.
pub struct Call {
    /// When the answer is due.
    pub deadline: Instant,
    is_withdrawn: AtomicBool,
    stage: Mutex<Stage>,
    so_far: Mutex<Option<Answer>>,
    warnings: Mutex<Vec<String>>,
}

impl Call {
    /// A call that has `time` for its answer.
    pub fn new(time: Duration) -> Self {
        let (is_withdrawn, stage, so_far, warnings) = Default::default();
        Self { deadline: Instant::now() + time, is_withdrawn, stage, so_far, warnings }
    }

    /// Stops all work for this call, since the client has cancelled it.
    pub fn withdraw(&self) {
        self.is_withdrawn.store(true, Relaxed);
    }

    /// The time limit for a search that starts now.
    pub fn search_seconds(&self) -> u32 {
        let left = self.deadline.saturating_duration_since(Instant::now());
        ((SEARCH_SHARE * left.as_secs_f64()) as u32).max(1)
    }

    /// Keeps `answer`, to be given if the deadline passes.
    pub fn keep(&self, answer: Answer) {
        *self.so_far.lock() = Some(answer);
    }

    /// Adds `warnings` to the answer.
    pub fn warn(&self, warnings: impl IntoIterator<Item = String>) {
        self.warnings.lock().extend(warnings);
    }

    /// What the call is doing, in words.
    pub fn activity(&self) -> String {
        match &*self.stage.lock() {
            Stage { label, .. } if label.is_empty() => "Starting".into(),
            Stage { label, total: 0, .. } => label.clone(),
            Stage { label, done, total } => {
                format!("{label}: {} of {}", count(*done as u64), count(*total as u64))
            }
        }
    }

    /// `answer` with the call's warnings, as the client gets it.
    pub fn finish(&self, answer: Answer) -> Value {
        answer.into_json(&self.warnings.lock())
    }

    /// What the call has to say at its deadline.
    pub fn finish_late(&self) -> Value {
        let nothing = || {
            let next = "The deadline passed before there was a result. Loading goes on in the \
                        background: call again, with more `seconds`.";
            Answer::new(json!({ "activity": self.activity() }), next)
        };
        self.finish(self.so_far.lock().take().unwrap_or_else(nothing).partial_if(true))
    }

    /// Waits for `mutex`, until the deadline at most.
    pub fn lock<'m, T>(&self, mutex: &'m Mutex<T>) -> Result<MutexGuard<'m, T>> {
        loop {
            if let Some(guard) = mutex.try_lock_for(LOCK_POLL) {
                return Ok(guard);
            }
            self.stage("Waiting for an earlier call, which is still at work", 0);
            self.check_cancelled()?;
        }
    }

    /// The progress for work that later calls will need too. It goes on past the deadline, unless
    /// the work `is_obsolete`.
    pub fn warm_up<'a>(&'a self, is_obsolete: &'a (dyn Fn() -> bool + Sync)) -> WarmUp<'a> {
        WarmUp { call: self, is_obsolete }
    }
}

impl Progress for Call {
    fn stage(&self, label: &str, total: usize) {
        *self.stage.lock() = Stage { label: label.into(), done: 0, total };
    }

    fn step(&self) {
        self.stage.lock().done += 1;
    }

    fn cancelled(&self) -> bool {
        self.is_withdrawn.load(Relaxed) || Instant::now() >= self.deadline
    }
}

/// See [`Call::warm_up`].
pub struct WarmUp<'a> {
    call: &'a Call,
    is_obsolete: &'a (dyn Fn() -> bool + Sync),
}

impl Progress for WarmUp<'_> {
    fn stage(&self, label: &str, total: usize) {
        self.call.stage(label, total);
    }

    fn step(&self) {
        self.call.step();
    }

    fn cancelled(&self) -> bool {
        self.call.is_withdrawn.load(Relaxed)
            || self.call.cancelled()
                && (self.call.deadline.elapsed() > MAX_WARM_UP || (self.is_obsolete)())
    }
}
