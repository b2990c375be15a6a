//! The Lean processes that search, and that elaborate text which cannot be trusted. Each job has
//! limits on its time and its memory, which are kept by ending the process.

use std::path::Path;
use std::sync::{Condvar, Mutex, PoisonError};
use std::time::{Duration, Instant};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::name::display;
use super::process::{Launcher, Process, Reply};
use super::provision::SEARCHER;
use super::workspace::Workspace;
use crate::error::{Error, Result};
use crate::lock::lock;
use crate::watch::Watch;

/// The Lean file at whose end the workers work.
#[derive(Clone, Serialize, Deserialize)]
pub struct Source {
    text: String,
    module: String,
    options: Vec<(String, Value)>,
}

impl Source {
    /// The file `text`, which is no module of the project.
    pub fn new(text: String) -> Self {
        let options = vec![("autoImplicit".into(), false.into())];
        Self { text, module: "Discovered".into(), options }
    }

    /// It with `commands` at its end.
    pub fn with<'c>(mut self, commands: impl IntoIterator<Item = &'c str>) -> Self {
        commands.into_iter().for_each(|command| self.text.extend(["\n", command, "\n"]));
        self
    }

    /// A file that imports the modules at `paths`, and nothing else.
    pub fn importing(paths: &[String]) -> Self {
        let imports = paths.iter().map(|path| format!("import {}\n", display(path)));
        Self::new(format!("prelude\n{}", String::from_iter(imports)))
    }
}

/// What the workers may use.
#[derive(Clone, Copy, clap::Args)]
pub struct Limits {
    /// Run at most N Lean processes at once [default: the number of cores]
    #[arg(long, short, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    jobs: Option<u16>,
    /// End a Lean process that takes N megabytes more than its imports
    #[arg(long, value_name = "N", default_value_t = USUAL_MEMORY)]
    memory: u32,
}

const USUAL_MEMORY: u32 = 4096;

impl Limits {
    /// The limits of a single worker.
    pub fn alone() -> Self {
        Self { jobs: Some(1), memory: USUAL_MEMORY }
    }

    /// How many processes may run at once.
    pub fn jobs(self) -> usize {
        self.jobs
            .map_or_else(|| std::thread::available_parallelism().map_or(1, Into::into), Into::into)
    }
}

#[derive(Default)]
struct Worker {
    process: Option<Process>,
    /// The most kilobytes that it had when its file was open.
    memory: u64,
}

#[derive(Deserialize)]
struct Poll {
    result: Value,
    memory: u64,
}

/// A pool of workers. Each starts when it is first needed, and all end with the pool.
pub struct Workers<'w> {
    launcher: Launcher<'w>,
    source: Source,
    limits: Limits,
    idle: Mutex<Vec<Worker>>,
    returned: Condvar,
}

/// What is done between two polls of a job. It can ask for the report of a search.
type Meanwhile<'a> = dyn FnMut(&mut dyn FnMut() -> Result<Value>) -> Result<()> + 'a;

impl<'w> Workers<'w> {
    /// A pool for `source`. `bin` is this package's folder of executables.
    pub fn new(
        (bin, workspace): (&'w Path, &'w Workspace),
        source: Source,
        limits: Limits,
        watch: &'w dyn Watch,
    ) -> Self {
        let idle = Mutex::new((0..limits.jobs()).map(|_| Worker::default()).collect());
        let launcher = Launcher::new(SEARCHER, bin, workspace, watch);
        Self { launcher, source, limits, idle, returned: Condvar::new() }
    }

    /// Lean's errors in the file, which are none if it compiles.
    pub fn errors(&self) -> Result<String> {
        self.with_worker(|worker| self.open(worker))
    }

    /// Has `lean/Interesting/Searcher.lean` do a job. Past a limit, the error is [`Error::Stopped`].
    pub fn ask<T: DeserializeOwned>(
        &self,
        verb: &str,
        job: impl Serialize,
        seconds: u32,
    ) -> Result<T> {
        parse(self.ask_while(verb, job, seconds, &mut |_| Ok(()))?)
    }

    /// The same, with `meanwhile` called again and again until the job is done.
    pub fn ask_while(
        &self,
        verb: &str,
        job: impl Serialize,
        seconds: u32,
        meanwhile: &mut Meanwhile,
    ) -> Result<Value> {
        self.with_worker(|worker| {
            if worker.process.is_none() {
                self.open(worker)?;
            }
            let (started, most) =
                (Instant::now(), worker.memory + (u64::from(self.limits.memory) << 10));
            let result = self.finish(worker, verb, json!(job), &mut |worker, memory| {
                if memory > most {
                    let limit = self.limits.memory;
                    return Err(Error::Stopped(format!("Lean took more than {limit} MB")));
                }
                if started.elapsed() > Duration::from_secs(seconds.into()) {
                    return Err(Error::Stopped(format!("Lean took more than {seconds} s")));
                }
                meanwhile(&mut || self.exchange(worker, "peek", &[]))
            });
            // A search that was cut short may have left a tactic running, and a peak is never forgotten.
            if !result
                .as_ref()
                .is_ok_and(|poll| poll.result["complete"] != false && poll.memory <= most)
            {
                worker.process = None;
            }
            Ok(result?.result)
        })
    }

    fn with_worker<T>(&self, work: impl FnOnce(&mut Worker) -> Result<T>) -> Result<T> {
        let idle = self.returned.wait_while(lock(&self.idle), |idle| idle.is_empty());
        let mut worker = idle.unwrap_or_else(PoisonError::into_inner).pop().unwrap_or_default();
        let result = work(&mut worker);
        lock(&self.idle).push(worker);
        self.returned.notify_one();
        result
    }

    fn open(&self, worker: &mut Worker) -> Result<String> {
        worker.process = None;
        let opened = self.finish(worker, "open", json!(self.source), &mut |_, _| Ok(()));
        let Poll { result, memory } = opened.map_err(|error| {
            worker.process = None;
            if let Error::Stopped(reason) = error {
                Error::Search(format!("{reason} on the imports."))
            } else {
                error
            }
        })?;
        worker.memory = memory;
        parse(result)
    }

    fn finish(
        &self,
        worker: &mut Worker,
        verb: &str,
        job: Value,
        check: &mut dyn FnMut(&mut Worker, u64) -> Result<()>,
    ) -> Result<Poll> {
        let mut poll: Poll = parse(self.exchange(worker, verb, &[job.to_string()])?)?;
        while poll.result.is_null() {
            self.launcher.watch.check()?;
            check(worker, poll.memory)?;
            poll = parse(self.exchange(worker, "poll", &[])?)?;
        }
        Ok(poll)
    }

    fn exchange(&self, worker: &mut Worker, verb: &str, args: &[String]) -> Result<Value> {
        match self.launcher.exchange(&mut worker.process, verb, args)? {
            Reply::Done(bytes) => serde_json::from_slice(&bytes).map_err(Error::internal),
            Reply::Refused(reason) => Err(Error::Search(reason)),
            Reply::Ended(ending) => Err(Error::Stopped(format!("Lean ended with {ending}"))),
        }
    }
}

fn parse<T: DeserializeOwned>(value: Value) -> Result<T> {
    serde_json::from_value(value).map_err(Error::internal)
}
