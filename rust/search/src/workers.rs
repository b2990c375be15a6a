//! The Lean processes that search, and that elaborate text which cannot be trusted. Each job has
//! limits on its time and its memory, and a process that goes past one is killed.

use std::sync::Arc;
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, Sender};
use interesting_base::error::internal;
use interesting_base::progress::Progress;
use interesting_project::Workspace;
use interesting_project::programs::{Installation, Launcher, Process, Reply, SEARCHER};
use interesting_scoring::module_name::display;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::error::{Error, Result};

/// The Lean file that each worker elaborates first. Its jobs then run at the end of that file.
#[derive(Clone, Serialize, Deserialize)]
pub struct WorkerFile {
    text: String,
    module: String,
    options: Vec<(String, Value)>,
}

impl WorkerFile {
    /// A file with this `text`, which is no module of the project.
    pub fn new(text: String) -> Self {
        let options = vec![("autoImplicit".into(), false.into())];
        Self { text, module: "Discovered".into(), options }
    }

    /// The source `text` of `module`, which is elaborated with `options`.
    pub fn of_module(text: String, module: String, options: Vec<(String, Value)>) -> Self {
        Self { text, module, options }
    }

    /// A file that imports the modules at `paths`, and nothing else.
    pub fn importing(paths: &[String]) -> Self {
        let imports = paths.iter().map(|path| format!("import {}\n", display(path)));
        Self::new(format!("prelude\n{}", String::from_iter(imports)))
    }

    /// This file with `commands` appended.
    pub fn with<'c>(mut self, commands: impl IntoIterator<Item = &'c str>) -> Self {
        commands.into_iter().for_each(|command| self.text.extend(["\n", command, "\n"]));
        self
    }
}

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
    /// The process's peak memory, in kilobytes, once it had elaborated its file.
    base_memory: u64,
}

/// A worker's reply to a job or a poll.
#[derive(Deserialize)]
struct Poll {
    /// Null while the job is running.
    result: Value,
    /// The process's peak memory so far, in kilobytes.
    memory: u64,
}

/// A pool of workers for one file. Each starts when it is first needed, and all end with the pool.
pub struct WorkerPool {
    launcher: Launcher,
    file: WorkerFile,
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
            limits,
            warm: crossbeam_channel::unbounded(),
            running: crossbeam_channel::bounded(limits.processes.max(1)),
        }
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

/// Is called between two polls of a job. Its argument fetches the report of a running search, or
/// null if the search has proved nothing since the last.
type OnPoll<'a> = dyn FnMut(&mut dyn FnMut() -> Result<Value>) -> Result<()> + 'a;

impl Workers<'_> {
    /// Has a worker elaborate the pool's file. The result is Lean's errors, or empty.
    pub fn file_errors(&self) -> Result<String> {
        self.pool.with_worker(|worker| self.start(worker))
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
        self.pool.with_worker(|worker| {
            self.ensure_started(worker)?;
            let (started, megabytes) = (Instant::now(), self.pool.limits.megabytes);
            let max_memory = worker.base_memory + (u64::from(megabytes) << 10);
            let result = self.run_to_end(worker, verb, json!(job), &mut |worker, memory| {
                if memory > max_memory {
                    return Err(Error::Stopped(format!("Lean took more than {megabytes} MB")));
                }
                if started.elapsed() > Duration::from_secs(seconds.into()) {
                    return Err(Error::Stopped(format!("Lean took more than {seconds} s")));
                }
                on_poll(&mut || self.exchange(worker, "peek", &[]))
            });
            // A search that ran out of time may have left a tactic running. And peak memory never
            // falls, so a worker that once went past the limit would fail every later job.
            let is_reusable =
                |poll: &Poll| poll.result["complete"] != false && poll.memory <= max_memory;
            if !result.as_ref().is_ok_and(is_reusable) {
                worker.process = None;
            }
            parse(result?.result)
        })
    }

    fn ensure_started(&self, worker: &mut Worker) -> Result<()> {
        if worker.process.is_none() { self.start(worker).map(drop) } else { Ok(()) }
    }

    /// Gives `worker` a new process, and returns Lean's errors in the pool's file.
    fn start(&self, worker: &mut Worker) -> Result<String> {
        worker.process = None;
        let opened = self.run_to_end(worker, "open", json!(self.pool.file), &mut |_, _| Ok(()));
        let Poll { result, memory } = opened.map_err(|error| {
            worker.process = None;
            match error {
                Error::Stopped(reason) => Error::Worker(format!("{reason} on the imports.")),
                other => other,
            }
        })?;
        worker.base_memory = memory;
        parse(result)
    }

    /// Starts a job and polls it until it has a result. `check` gets the peak memory at each poll.
    fn run_to_end(
        &self,
        worker: &mut Worker,
        verb: &str,
        job: Value,
        check: &mut dyn FnMut(&mut Worker, u64) -> Result<()>,
    ) -> Result<Poll> {
        let mut poll: Poll = parse(self.exchange(worker, verb, &[job.to_string()])?)?;
        while poll.result.is_null() {
            self.progress.check_cancelled()?;
            check(worker, poll.memory)?;
            poll = parse(self.exchange(worker, "poll", &[])?)?;
        }
        Ok(poll)
    }

    fn exchange(&self, worker: &mut Worker, verb: &str, args: &[String]) -> Result<Value> {
        match self.pool.launcher.exchange(&mut worker.process, verb, args, self.progress)? {
            Reply::Done(bytes) => Ok(serde_json::from_slice(&bytes).map_err(internal)?),
            Reply::Refused(reason) => Err(Error::Worker(reason)),
            Reply::Ended(status) => Err(Error::Stopped(format!("Lean ended with {status}"))),
        }
    }
}

/// Decodes a worker's reply. A mismatch between the two ends of the protocol is a bug.
pub(crate) fn parse<T: DeserializeOwned>(value: Value) -> Result<T> {
    Ok(serde_json::from_value(value).map_err(internal)?)
}
