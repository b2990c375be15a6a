//! Has Lake build a program when a command first needs it. `import Interesting` builds neither the
//! predictor nor the command line, which would more than double a user's first build.

use std::env::consts::EXE_SUFFIX;
use std::path::PathBuf;

use crossbeam_channel::Receiver;
use interesting_base::error::internal;
use interesting_base::progress::Progress;
use interesting_project::{Project, error as project, lake};
use parking_lot::Mutex;

use crate::error::Result;
use crate::wait::{lock, receive};

/// The program that runs the model of proof lengths. Lake deletes it whenever it rebuilds this
/// library, so a file that is there is up to date.
pub static PREDICTOR: OnDemand = OnDemand {
    target: "interesting/predictor",
    executable: "interesting-predict",
    stage: "Building the predictor, once. This takes a few minutes",
    is_current_if_present: true,
    build: Mutex::new(Build::NotStarted),
};

/// The command-line program.
pub static COMMAND_LINE: OnDemand = OnDemand {
    target: "interesting/interesting",
    executable: "interesting",
    stage: "Building the program that talks to the language model. The first time takes minutes",
    is_current_if_present: false,
    build: Mutex::new(Build::NotStarted),
};

enum Build {
    NotStarted,
    /// A build outlives a cancelled command, so that an edit does not restart minutes of compiling.
    Running(Receiver<project::Result<()>>),
    Done,
}

/// A program of this package, and the state of its build in this process.
pub struct OnDemand {
    target: &'static str,
    executable: &'static str,
    /// What the user is shown during the build.
    stage: &'static str,
    /// Whether Lake need not be asked about a file that exists.
    is_current_if_present: bool,
    build: Mutex<Build>,
}

impl OnDemand {
    /// The program's file, once Lake has built it in `project`.
    pub fn path(&self, project: &Project, progress: &dyn Progress) -> Result<PathBuf> {
        let path = project.installation.bin.join(format!("{}{EXE_SUFFIX}", self.executable));
        if self.is_current_if_present && path.is_file() {
            return Ok(path);
        }
        progress.stage(self.stage, 0);
        let mut build = lock(&self.build, progress)?;
        // A build that ended while no command waited for it must not pass an old failure on.
        if let Build::Running(receiver) = &*build
            && let Ok(outcome) = receiver.try_recv()
        {
            *build = if outcome.is_ok() { Build::Done } else { Build::NotStarted };
        }
        let receiver = match &*build {
            Build::Done if path.is_file() => return Ok(path),
            Build::Running(receiver) => receiver.clone(),
            Build::NotStarted | Build::Done => {
                let root = project.workspace.root.clone().ok_or(project::Error::NoProject)?;
                let (target, (sender, receiver)) = (self.target, crossbeam_channel::bounded(1));
                std::thread::spawn(move || drop(sender.send(lake::build(&root, target))));
                *build = Build::Running(receiver.clone());
                receiver
            }
        };
        let outcome = receive(&receiver, progress)?;
        // After a failure, the next command tries again.
        *build = if matches!(outcome, Some(Ok(()))) { Build::Done } else { Build::NotStarted };
        outcome.ok_or_else(|| internal("the build's thread ended early"))??;
        Ok(path)
    }
}
