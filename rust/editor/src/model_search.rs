//! Runs `#suggest_conjectures` in the command-line program, when a language model takes part. So the
//! language server holds no network code, and never elaborates a model's text.

use std::env::consts::EXE_SUFFIX;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use crossbeam_channel::{Receiver, RecvTimeoutError};
use interesting_base::error::internal;
use interesting_base::progress::Progress;
use interesting_engine::model_search::{HIDDEN_VERB, ModelSearch, Update};
use interesting_project::{Project, lake};
use interesting_search::workers::WorkerFile;
use interesting_search::{Background, Plan, Request};
use parking_lot::Mutex;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::error::{Error, Result};

/// How often a wait checks whether it was cancelled.
const POLL: Duration = Duration::from_millis(10);

/// The state of Lake's build of the program, which `import Interesting` does not build.
enum Build {
    NotStarted,
    /// It outlives a cancelled command, so that an edit does not restart minutes of compiling.
    Running(Receiver<interesting_project::error::Result<()>>),
    Done,
}

static BUILD: Mutex<Build> = Mutex::new(Build::NotStarted);

/// The options of one `#suggest_conjectures`.
#[derive(Deserialize)]
pub struct SearchOptions {
    /// The open file, up to the command.
    source: WorkerFile,
    seconds: u32,
    seed: u32,
    tests: u32,
}

impl SearchOptions {
    /// Searches, and replies with the report. `named` is whether the user named the subjects.
    pub fn search(
        &self,
        project: &Project,
        background: Background,
        named: bool,
        progress: &dyn Progress,
    ) -> Result<Value> {
        build_program(project, progress)?;
        let &Self { seconds, seed, tests, .. } = self;
        let search = ModelSearch {
            environment: project.workspace.environment.clone(),
            file: self.source.clone(),
            request: Request {
                background,
                named,
                seconds,
                seed,
                tests: Some(tests),
                plan: Plan::all_stages(),
            },
        };
        let path = project.installation.bin.join(format!("interesting{EXE_SUFFIX}"));
        let failed =
            |why| Error::Program(format!("{} did not run the search: {why}", path.display()));
        let mut command = Command::new(&path);
        command.arg(HIDDEN_VERB).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut program = KillOnDrop(command.spawn().map_err(|error| failed(error.to_string()))?);
        let (Some(mut input), Some(output)) = (program.0.stdin.take(), program.0.stdout.take())
        else {
            return Err(internal("a process has no pipes").into());
        };
        // If the program ends before it has read this, its silence is reported below.
        let _ = input.write_all(json!(search).to_string().as_bytes());
        drop(input);

        let (sender, lines) = crossbeam_channel::unbounded();
        std::thread::spawn(move || {
            BufReader::new(output).lines().map_while(|l| sender.send(l.ok()?).ok()).count()
        });
        while let Some(line) = receive(&lines, progress)? {
            match serde_json::from_str(&line).map_err(internal)? {
                Update::Stage { label, total } => progress.stage(&label, total),
                Update::Step => progress.step(),
                Update::Report(report) => return Ok(json!(report)),
                Update::Error(message) => return Err(Error::Program(message)),
            }
        }
        Err(failed(program.0.wait().map_or_else(|e| e.to_string(), |status| status.to_string())))
    }
}

/// Has Lake bring the program up to date, once in this process.
fn build_program(project: &Project, progress: &dyn Progress) -> Result<()> {
    progress.stage("Building the program that talks to the language model", 0);
    let mut build = loop {
        progress.check_cancelled()?;
        if let Some(build) = BUILD.try_lock_for(POLL) {
            break build;
        }
    };
    if let Build::NotStarted = *build {
        let root =
            project.workspace.root.clone().ok_or(interesting_project::error::Error::NoProject)?;
        let (sender, receiver) = crossbeam_channel::bounded(1);
        std::thread::spawn(move || {
            drop(sender.send(lake::build(&root, "interesting/interesting")))
        });
        *build = Build::Running(receiver);
    }
    if let Build::Running(receiver) = &*build {
        let outcome = receive(receiver, progress)?;
        *build = Build::NotStarted;
        outcome.ok_or_else(|| internal("the build's thread ended early"))??;
        *build = Build::Done;
    }
    Ok(())
}

/// The next message, or `None` if its sender is gone. It fails once `progress` is cancelled.
fn receive<T>(receiver: &Receiver<T>, progress: &dyn Progress) -> Result<Option<T>> {
    loop {
        progress.check_cancelled()?;
        match receiver.recv_timeout(POLL) {
            Err(RecvTimeoutError::Timeout) => {}
            received => return Ok(received.ok()),
        }
    }
}

/// The program. Its worker ends with it, since the worker's input closes.
struct KillOnDrop(Child);

impl Drop for KillOnDrop {
    fn drop(&mut self) {
        // It may have ended already.
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}
