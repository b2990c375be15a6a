//! Runs `#suggest_conjectures` in the command-line program, when a language model takes part. So the
//! language server holds no network code, and never elaborates a model's text.

use interesting_base::progress::Progress;
use interesting_engine::model_search::{HIDDEN_VERB, ModelSearch, Update};
use interesting_project::Project;
use interesting_search::workers::WorkerFile;
use interesting_search::{Background, Plan, Report, Request};
use serde::Deserialize;

use crate::child::Child;
use crate::error::{Error, Result};
use crate::on_demand::COMMAND_LINE;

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
    /// Searches from `background`. `named` is whether the user named the subjects.
    pub fn search(
        &self,
        project: &Project,
        background: Background,
        named: bool,
        progress: &dyn Progress,
    ) -> Result<Report> {
        let (&Self { seconds, seed, tests, .. }, plan) = (self, Plan::all_stages());
        // When the program is killed, its worker's input closes, and the worker ends too.
        let mut program = Child::start(&COMMAND_LINE.path(project, progress)?, &[HIDDEN_VERB])?;
        program.send(&ModelSearch {
            environment: project.workspace.environment.clone(),
            file: self.source.clone(),
            request: Request { background, named, seconds, seed, tests: Some(tests), plan },
        })?;
        loop {
            match program.receive(progress)? {
                Update::Stage { label, total } => progress.stage(&label, total),
                Update::Step => progress.step(),
                Update::Report(report) => return Ok(report),
                Update::Error(message) => return Err(Error::Program(message)),
            }
        }
    }
}
