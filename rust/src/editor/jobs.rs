//! Work that runs on its own thread while Lean asks after it.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::time::Duration;

use serde_json::{Value, json};

use crate::error::{Error, Result};
use crate::ffi::guarded;
use crate::lock::lock;
use crate::watch::Watch;

static JOBS: Mutex<BTreeMap<u64, Arc<Job>>> = Mutex::new(BTreeMap::new());
static STARTED: AtomicU64 = AtomicU64::new(0);

#[derive(Default)]
struct Job {
    stage: Mutex<(&'static str, usize)>,
    done: AtomicUsize,
    cancelled: AtomicBool,
    result: Mutex<Option<Result<Value>>>,
    finished: Condvar,
}

impl Watch for Job {
    fn stage(&self, label: &'static str, total: usize) {
        *lock(&self.stage) = (label, total);
        self.done.store(0, Relaxed);
    }

    fn step(&self) {
        self.done.fetch_add(1, Relaxed);
    }

    fn cancelled(&self) -> bool {
        self.cancelled.load(Relaxed)
    }
}

pub fn start(work: impl FnOnce(&dyn Watch) -> Result<Value> + Send + 'static) -> Result<Value> {
    // They would inherit the name of the job's thread. Only the first call has an effect.
    let _ =
        rayon::ThreadPoolBuilder::new().thread_name(|_| "interesting-pool".into()).build_global();
    let job = Arc::new(Job::default());
    let running = Arc::clone(&job);
    let run = move || {
        let result = guarded(|| work(&*running));
        *lock(&running.result) = Some(result);
        running.finished.notify_all();
    };
    (std::thread::Builder::new().name("interesting-job".into()).spawn(run))
        .map_err(|error| Error::Internal(format!("cannot start a thread: {error}")))?;
    let number = STARTED.fetch_add(1, Relaxed);
    lock(&JOBS).insert(number, job);
    Ok(json!({ "job": number }))
}

pub fn poll(number: u64, patience: Duration) -> Result<Value> {
    let job = lock(&JOBS).get(&number).cloned().ok_or(Error::Cancelled)?;
    let waited = job.finished.wait_timeout_while(lock(&job.result), patience, |r| r.is_none());
    if let Some(result) = waited.unwrap_or_else(PoisonError::into_inner).0.take() {
        lock(&JOBS).remove(&number);
        return Ok(json!({ "result": result? }));
    }
    let (stage, total) = *lock(&job.stage);
    let count =
        if total > 0 { format!(" ({} of {total})", job.done.load(Relaxed)) } else { String::new() };
    Ok(json!({ "progress": format!("{stage}{count}") }))
}

pub fn cancel(number: u64) {
    lock(&JOBS).remove(&number).inspect(|job| job.cancelled.store(true, Relaxed));
}
