//! A language model's conjectures for a search in an open file. The editor's library has no client
//! for such a model, so it sends a [`ProposalRequest`] to the command-line program, and reads
//! [`Update`]s back. Both are lines of JSON, and internal.

use std::sync::Arc;

use interesting_base::progress::Progress;
use interesting_project::programs::Installation;
use interesting_project::{LakeEnvironment, Workspace};
use interesting_search::language_model::LanguageModel;
use interesting_search::workers::{Limits, WorkerFile, WorkerPool};
use interesting_search::{Background, Proposals};
use serde::{Deserialize, Serialize};

use crate::error::Result;

/// The verb with which the program reads a [`ProposalRequest`] from its standard input.
pub const HIDDEN_VERB: &str = "editor-proposals";

/// All that the program needs to ask the model, and to screen its answers.
#[derive(Serialize, Deserialize)]
pub struct ProposalRequest {
    /// Where the file's imports are.
    pub environment: LakeEnvironment,
    /// The open file.
    pub file: WorkerFile,
    /// What the search is about.
    pub background: Background,
    /// The seed of the requests and of the test values.
    pub seed: u32,
}

/// One line of the program's output. Proposals or an error are the last.
#[derive(Serialize, Deserialize)]
pub enum Update {
    /// What is being done.
    Stage(String),
    /// The result.
    Proposals(Proposals),
    /// Why there is no result.
    Error(String),
}

impl ProposalRequest {
    /// Asks `model`, and screens its statements in a new worker.
    pub fn run(
        self,
        installation: &Installation,
        model: Option<&dyn LanguageModel>,
        progress: &dyn Progress,
    ) -> Result<Proposals> {
        let workspace = Arc::new(Workspace::new(&self.environment)?);
        let pool = WorkerPool::new(installation, &workspace, self.file, Limits::SINGLE);
        Ok(Proposals::about(&pool.workers(progress), model, &self.background, self.seed)?)
    }
}
