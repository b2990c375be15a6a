//! Work that runs on a thread of its own while Lean polls it.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use interesting_base::error::{Error::Cancelled, catch_panic, internal};
use interesting_base::progress::Progress;
use parking_lot::{Condvar, Mutex};
use serde_json::{Value, json};

use crate::error::Result;

/// The jobs whose results have not been fetched, by number.
static JOBS: Mutex<BTreeMap<u64, Arc<Job>>> = Mutex::new(BTreeMap::new());
static NEXT_NUMBER: AtomicU64 = AtomicU64::new(0);

/// What a job's thread shares with Lean.
#[derive(Default)]
pub struct Job {
    /// The label of the current stage, and its number of steps.
    stage: Mutex<(String, usize)>,
    steps_done: AtomicUsize,
    /// A part of the result that Lean has not fetched yet.
    partial: Mutex<Option<Value>>,
    cancelled: AtomicBool,
    result: Mutex<Option<Result<Value>>>,
    finished: Condvar,
}

impl Job {
    /// Has the next poll return `partial`, which is what the job has so far.
    pub fn show(&self, partial: Value) {
        *self.partial.lock() = Some(partial);
    }
}

impl Progress for Job {
    fn stage(&self, label: &str, total: usize) {
        *self.stage.lock() = (label.into(), total);
        self.steps_done.store(0, Relaxed);
    }

    fn step(&self) {
        self.steps_done.fetch_add(1, Relaxed);
    }

    fn cancelled(&self) -> bool {
        self.cancelled.load(Relaxed)
    }
}

/// Starts `work`, and replies with the job's number.
pub fn start(work: impl FnOnce(&Job) -> Result<Value> + Send + 'static) -> Result<Value> {
    // The pool's threads would inherit the name of a job's thread. Only the first call has an effect.
    let _ =
        rayon::ThreadPoolBuilder::new().thread_name(|_| "interesting-pool".into()).build_global();
    let job = Arc::new(Job::default());
    let running = Arc::clone(&job);
    let run = move || {
        let result = catch_panic(|| work(&running));
        *running.result.lock() = Some(result);
        running.finished.notify_all();
    };
    (std::thread::Builder::new().name("interesting-job".into()).spawn(run))
        .map_err(|error| internal(format!("cannot start a thread: {error}")))?;
    let number = NEXT_NUMBER.fetch_add(1, Relaxed);
    JOBS.lock().insert(number, job);
    Ok(json!({ "job": number }))
}

/// Waits for the job `number` for at most `timeout`, and replies with its result or its progress.
pub fn poll(number: u64, timeout: Duration) -> Result<Value> {
    let job = JOBS.lock().get(&number).cloned().ok_or(Cancelled)?;
    let mut result = job.result.lock();
    job.finished.wait_while_for(&mut result, |result| result.is_none(), timeout);
    if let Some(result) = result.take() {
        JOBS.lock().remove(&number);
        return Ok(json!({ "result": result? }));
    }
    let ((stage, total), done) = (job.stage.lock().clone(), job.steps_done.load(Relaxed));
    let count = if total > 0 { format!(" ({done} of {total})") } else { String::new() };
    Ok(json!({ "progress": format!("{stage}{count}"), "partial": job.partial.lock().take() }))
}

/// Tells the job `number` to stop, and forgets it.
pub fn cancel(number: u64) {
    JOBS.lock().remove(&number).inspect(|job| job.cancelled.store(true, Relaxed));
}
