//! A search in an open file, in which a language model takes part. The editor's library has no
//! client for such a model, so it sends a [`ModelSearch`] to the command-line program, and reads
//! [`Update`]s back. Both are lines of JSON, and internal.

use std::sync::Arc;

use interesting_base::progress::Progress;
use interesting_project::programs::Installation;
use interesting_project::{LakeEnvironment, Workspace};
use interesting_search::language_model::LanguageModel;
use interesting_search::workers::{Limits, WorkerFile, WorkerPool};
use interesting_search::{Proposals, Report, Request};
use serde::{Deserialize, Serialize};

use crate::error::Result;

/// The verb with which the program reads a [`ModelSearch`] from its standard input.
pub const HIDDEN_VERB: &str = "editor-search";

/// All that the program needs for the search.
#[derive(Serialize, Deserialize)]
pub struct ModelSearch {
    /// Where the file's imports are.
    pub environment: LakeEnvironment,
    /// The open file, up to the command.
    pub file: WorkerFile,
    /// The search.
    pub request: Request,
}

/// One line of the program's output. A report or an error is the last.
#[derive(Serialize, Deserialize)]
pub enum Update {
    /// A call of [`Progress::stage`].
    Stage {
        /// What is being done.
        label: String,
        /// The number of steps, or 0 if that is unknown.
        total: usize,
    },
    /// A call of [`Progress::step`].
    Step,
    /// The result.
    Report(Report),
    /// Why there is no result.
    Error(String),
}

impl ModelSearch {
    /// Runs the search in a new worker, with the statements of `model` among its candidates.
    pub fn run(
        self,
        installation: &Installation,
        model: Option<&dyn LanguageModel>,
        progress: &dyn Progress,
    ) -> Result<Report> {
        let workspace = Arc::new(Workspace::new(&self.environment)?);
        let pool = WorkerPool::new(installation, &workspace, self.file, Limits::SINGLE);
        let workers = &pool.workers(progress);
        Ok(Proposals::for_search(workers, model, &self.request)?.search(
            workers,
            model,
            self.request,
        )?)
    }
}
