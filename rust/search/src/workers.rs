//! The Lean processes that search, and that elaborate text which cannot be trusted. Each job has
//! limits on its time and its memory, and a process that goes past one is killed.

use std::sync::Arc;
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, Sender};
use interesting_base::error::{Error::Cancelled, internal};
use interesting_base::progress::Progress;
use interesting_project::Workspace;
use interesting_project::programs::{Installation, Launcher, Process, Reply, SEARCHER, was_killed};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::error::{Error, Result};
pub use crate::worker_file::{Trust, Unsaved, WorkerFile};

/// How long a worker is left alone before it is asked again whether its last job has stopped.
const IDLE_POLL: Duration = Duration::from_millis(5);

/// How often a running search is asked for its report.
const PEEK_INTERVAL: Duration = Duration::from_millis(200);

/// What the workers of one pool may use.
#[derive(Clone, Copy)]
pub struct Limits {
    /// How many workers may run at once.
    pub processes: usize,
    /// How many megabytes a worker may take beyond what its imports take.
    pub megabytes: u32,
}

impl Limits {
    /// One worker, with the default limit on memory.
    pub const SINGLE: Self = Self { processes: 1, megabytes: 4096 };
}

impl Default for Limits {
    /// One worker for each core.
    fn default() -> Self {
        Self {
            processes: std::thread::available_parallelism().map_or(1, Into::into),
            ..Self::SINGLE
        }
    }
}

#[derive(Default)]
struct Worker {
    process: Option<Process>,
    /// The process's peak memory, in kilobytes, once it had first elaborated a file.
    base_memory: Option<u64>,
    /// The version of the pool's file that the process has elaborated.
    opened: Option<u64>,
    /// Whether the process has ended because something outside killed it.
    was_killed: bool,
}

/// A worker's reply to a job or a poll.
#[derive(Deserialize)]
struct Poll {
    /// Null while the job is running.
    result: Value,
    /// The process's peak memory so far, in kilobytes.
    memory: u64,
    /// The peak memory once the process had read its imports, if it has.
    imports: Option<u64>,
}

/// A pool of workers for one file. Each starts when it is first needed, and all end with the pool.
pub struct WorkerPool {
    launcher: Launcher,
    file: WorkerFile,
    /// How often the file has been replaced.
    version: u64,
    /// What the workers may use.
    pub limits: Limits,
    /// The workers that are idle and have a process.
    warm: (Sender<Worker>, Receiver<Worker>),
    /// Holds one message for each job that is running, and so makes further jobs wait.
    running: (Sender<()>, Receiver<()>),
}

impl WorkerPool {
    /// An empty pool for `file` in `workspace`.
    pub fn new(
        installation: &Installation,
        workspace: &Arc<Workspace>,
        file: WorkerFile,
        limits: Limits,
    ) -> Self {
        Self {
            launcher: Launcher::new(SEARCHER, installation, workspace),
            file,
            version: 0,
            limits,
            warm: crossbeam_channel::unbounded(),
            running: crossbeam_channel::bounded(limits.processes.max(1)),
        }
    }

    /// Replaces the pool's file by one with the same imports. A worker keeps the commands that have
    /// not changed.
    pub fn set_file(&mut self, file: WorkerFile) {
        (self.file, self.version) = (file, self.version + 1);
    }

    /// The pool's workers, for jobs that `progress` can cancel.
    pub fn workers<'a>(&'a self, progress: &'a dyn Progress) -> Workers<'a> {
        Workers { pool: self, progress }
    }

    /// Runs `work` with an idle worker, and waits for one if all are busy.
    fn with_worker<T>(&self, work: impl FnOnce(&mut Worker) -> Result<T>) -> Result<T> {
        /// Frees the job's place in the pool, even after a panic.
        struct Running<'a>(&'a Receiver<()>);
        impl Drop for Running<'_> {
            fn drop(&mut self) {
                let _ = self.0.try_recv();
            }
        }
        self.running.0.send(()).map_err(internal)?;
        let _running = Running(&self.running.1);
        let mut worker = self.warm.1.try_recv().unwrap_or_default();
        let result = work(&mut worker);
        if worker.process.is_some() {
            self.warm.0.send(worker).map_err(internal)?;
        }
        result
    }
}

/// Sends jobs to a [`WorkerPool`] for one caller.
#[derive(Clone, Copy)]
pub struct Workers<'a> {
    pool: &'a WorkerPool,
    /// The caller's progress, which can cancel a job.
    pub progress: &'a dyn Progress,
}

/// Is called a few times a second while a job runs. Its argument fetches the report of a running
/// search, or null if the search has found nothing since the last.
type OnPoll<'a> = dyn FnMut(&mut dyn FnMut() -> Result<Value>) -> Result<()> + 'a;

impl Workers<'_> {
    /// The names of the modules that the workers import.
    pub fn imports(&self) -> Vec<&str> {
        self.pool.file.imports()
    }

    /// Has a worker elaborate the pool's file. The result is Lean's errors, or empty.
    pub fn file_errors(&self) -> Result<String> {
        self.pool.with_worker(|worker| {
            self.settle(worker)?;
            self.open(worker)
        })
    }

    /// Starts a worker unless one is idle, so that a failure to import shows before the first job.
    pub fn warm_up(&self) -> Result<()> {
        self.pool.with_worker(|worker| self.ensure_started(worker))
    }

    /// Runs the job `verb`, for at most `seconds`. Past a limit, the error is [`Error::Stopped`].
    pub(crate) fn run<T: DeserializeOwned>(
        &self,
        verb: &str,
        job: impl Serialize,
        seconds: u32,
    ) -> Result<T> {
        self.run_polling(verb, job, seconds, &mut |_| Ok(()))
    }

    /// The same as [`Self::run`], and calls `on_poll` repeatedly until the job is done.
    pub(crate) fn run_polling<T: DeserializeOwned>(
        &self,
        verb: &str,
        job: impl Serialize,
        seconds: u32,
        on_poll: &mut OnPoll,
    ) -> Result<T> {
        let job = json!(job);
        self.pool.with_worker(|worker| match self.run_once(worker, verb, &job, seconds, on_poll) {
            // That says nothing about the job, which gets a second run.
            Err(_) if worker.was_killed => self.run_once(worker, verb, &job, seconds, on_poll),
            outcome => outcome,
        })
    }

    fn run_once<T: DeserializeOwned>(
        &self,
        worker: &mut Worker,
        verb: &str,
        job: &Value,
        seconds: u32,
        on_poll: &mut OnPoll,
    ) -> Result<T> {
        self.ensure_started(worker)?;
        let (started, base_memory) = (Instant::now(), worker.base_memory.unwrap_or(0));
        let mut peeked = started;
        let result = self.run_to_end(worker, verb, job, &mut |worker, poll| {
            self.check_memory(poll.memory, base_memory)?;
            if started.elapsed() > Duration::from_secs(seconds.into()) {
                return Err(Error::Stopped(format!("Lean took more than {seconds} s")));
            }
            if peeked.elapsed() < PEEK_INTERVAL {
                return Ok(());
            }
            peeked = Instant::now();
            on_poll(&mut || self.exchange(worker, "peek", &[]))
        });
        // Peak memory never falls, so a worker past the limit would fail every later job.
        let is_reusable = match &result {
            Ok(poll) => self.check_memory(poll.memory, base_memory).is_ok(),
            Err(error) => matches!(error, Error::Worker(_) | Error::Base(Cancelled)),
        };
        if !is_reusable {
            worker.process = None;
        }
        parse(result?.result)
    }

    /// Fails if `peak` is further above `base` than the limit allows. Both are in kilobytes.
    fn check_memory(&self, peak: u64, base: u64) -> Result<()> {
        let megabytes = self.pool.limits.megabytes;
        match peak > base + (u64::from(megabytes) << 10) {
            true => Err(Error::Stopped(format!("Lean took more than {megabytes} MB"))),
            false => Ok(()),
        }
    }

    /// Waits until the last job of `worker` has stopped, or its process has ended itself.
    fn settle(&self, worker: &mut Worker) -> Result<()> {
        while worker.process.is_some() {
            if self.exchange(worker, "is idle", &[]).is_ok_and(|is_idle| is_idle == true) {
                return Ok(());
            }
            self.progress.check_cancelled()?;
            std::thread::sleep(IDLE_POLL);
        }
        *worker = Worker::default();
        Ok(())
    }

    fn ensure_started(&self, worker: &mut Worker) -> Result<()> {
        self.settle(worker)?;
        if worker.opened == Some(self.pool.version) { Ok(()) } else { self.open(worker).map(drop) }
    }

    /// Has `worker` elaborate the pool's file, in a new process if need be. Returns its errors.
    fn open(&self, worker: &mut Worker) -> Result<String> {
        let file = &self.pool.file;
        // The project's own files may take the memory that they need.
        let opened = self.run_to_end(worker, "open", &json!(file), &mut |_, poll| {
            let base = poll.imports.filter(|_| file.unsaved.is_some());
            base.map_or(Ok(()), |base| self.check_memory(poll.memory, base))
        });
        let Poll { result, memory, .. } = opened.map_err(|error| {
            if !matches!(error, Error::Base(Cancelled)) {
                worker.process = None;
            }
            match error {
                Error::Stopped(reason) => {
                    Error::Worker(format!("{reason} on the file or its imports."))
                }
                other => other,
            }
        })?;
        worker.base_memory.get_or_insert(memory);
        worker.opened = Some(self.pool.version);
        parse(result)
    }

    /// Starts a job and polls it until it has a result. `check` gets each poll before that.
    fn run_to_end(
        &self,
        worker: &mut Worker,
        verb: &str,
        job: &Value,
        check: &mut dyn FnMut(&mut Worker, &Poll) -> Result<()>,
    ) -> Result<Poll> {
        let mut poll: Poll = parse(self.exchange(worker, verb, &[job.to_string()])?)?;
        while poll.result.is_null() {
            if self.progress.cancelled() {
                self.exchange(worker, "stop", &[])?;
                return Err(Cancelled.into());
            }
            check(worker, &poll)?;
            poll = parse(self.exchange(worker, "poll", &[])?)?;
        }
        Ok(poll)
    }

    fn exchange(&self, worker: &mut Worker, verb: &str, args: &[String]) -> Result<Value> {
        match self.pool.launcher.exchange(&mut worker.process, verb, args, self.progress)? {
            Reply::Done(bytes) => Ok(serde_json::from_slice(&bytes).map_err(internal)?),
            Reply::Refused(reason) => Err(Error::Worker(reason)),
            Reply::Ended(status) => {
                worker.was_killed = was_killed(status);
                Err(Error::Stopped(format!("Lean ended with {status}")))
            }
        }
    }
}

/// Decodes a worker's reply. A mismatch between the two ends of the protocol is a bug.
pub(crate) fn parse<T: DeserializeOwned>(value: Value) -> Result<T> {
    Ok(serde_json::from_value(value).map_err(internal)?)
}
