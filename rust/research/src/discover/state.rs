//! The state that the stages of a round share, with their common operations.

use std::collections::BTreeSet;

use interesting_base::error::Error::Cancelled;
use interesting_base::progress::Progress;
use interesting_engine::Snapshot;
use interesting_llm::chat::{Client, Usage};
use interesting_predict::LibraryContext;
use interesting_predict::estimator::Estimator;
use interesting_search::language_model::{ModelError, ModelResult};
use interesting_search::workers::{WorkerFile, WorkerPool};
use interesting_search::{Background, Plan, Request};
use parking_lot::{Mutex, MutexGuard};

use super::folder::Folder;
use super::options::{Part, Resources, RoundOptions};
use super::run::{Definition, Round, Run};
use super::theory::Theory;
use crate::error::{Error, Result};

/// A run in progress.
pub struct Discovery<'a> {
    pub snapshot: &'a Snapshot,
    pub library_context: &'a LibraryContext<'a>,
    pub options: &'a RoundOptions,
    pub estimator: &'a dyn Estimator,
    pub client: Option<&'a Client>,
    pub progress: &'a dyn Progress,
    folder: Folder,
    run: Mutex<Run>,
    /// The language model's usage before the run was resumed.
    earlier_usage: Usage,
    show_warning: &'a (dyn Fn(&str) + Sync),
    shown_warnings: Mutex<BTreeSet<String>>,
}

impl<'a> Discovery<'a> {
    /// Starts or resumes `run`, which is saved in `folder`.
    pub fn new(
        Resources { snapshot, options, estimator, client, progress, warn }: Resources<'a>,
        library_context: &'a LibraryContext<'a>,
        folder: Folder,
        run: Run,
    ) -> Self {
        Self {
            snapshot,
            library_context,
            options,
            estimator,
            client,
            progress,
            folder,
            earlier_usage: run.usage,
            run: Mutex::new(run),
            show_warning: warn,
            shown_warnings: Mutex::default(),
        }
    }

    /// Locks the run.
    pub fn run(&self) -> MutexGuard<'_, Run> {
        self.run.lock()
    }

    /// Unlocks the folder, and returns the run.
    pub fn into_run(self) -> Run {
        self.run.into_inner()
    }

    /// Changes the run, and saves it.
    pub fn update(&self, change: impl FnOnce(&mut Run)) -> Result<()> {
        let mut run = self.run();
        change(&mut run);
        run.usage = self.earlier_usage + self.client.map(Client::usage).unwrap_or_default();
        self.folder.save(&run)
    }

    /// Changes the current round, and saves the run.
    pub fn update_round(&self, change: impl FnOnce(&mut Round)) -> Result<()> {
        self.update(|run| run.rounds.last_mut().map_or((), change))
    }

    /// Writes all the files of the run, which must be between two rounds.
    pub fn publish(&self, is_finished: bool) -> Result<()> {
        self.folder.publish(&mut self.run(), is_finished)
    }

    /// Shows `warning` to the user, unless it was shown before.
    pub fn warn(&self, warning: String) {
        if self.shown_warnings.lock().insert(warning.clone()) {
            (self.show_warning)(&warning);
        }
    }

    /// The language model, if there is one and it is to do `part`.
    pub fn model_for(&self, part: Part) -> Option<&Client> {
        self.client.filter(|_| self.options.model_parts.contains(&part))
    }

    /// The language model's answer, or `None` if the run can continue without one. Fails if the
    /// model is unreachable or the run is cancelled.
    pub fn usable_answer<T>(&self, answer: ModelResult<T>) -> Result<Option<T>> {
        match answer {
            Ok(answer) => Ok(Some(answer)),
            Err(ModelError::Unusable(why)) => {
                self.warn(format!("the language model: {why}"));
                Ok(None)
            }
            Err(ModelError::CapReached(why)) => {
                self.warn(format!("{why} The run goes on without the model."));
                Ok(None)
            }
            Err(ModelError::Cancelled) => Err(Cancelled.into()),
            Err(ModelError::Unreachable(why)) => {
                // Saves the usage so far.
                self.update(|_| ())?;
                let remedy = "The same command goes on from here, with `--offline` if need be.";
                Err(Error::Discovery(format!("{why}\n{remedy}")))
            }
        }
    }

    /// Starts workers that have compiled the run's theorems so far, and then `definitions`.
    pub fn worker_pool(&self, definitions: &[Definition]) -> Result<WorkerPool> {
        let file = WorkerFile::new(Theory::of(&self.run()).lean_source())
            .with(definitions.iter().map(|definition| &*definition.declaration));
        let pool = self.snapshot.worker_pool(file, self.snapshot.limits());
        self.progress.stage("Compiling the theorems", 0);
        match pool.workers(self.progress).file_errors()? {
            errors if errors.is_empty() => Ok(pool),
            errors => Err(Error::Discovery(format!(
                "the theorems of this run do not compile. If the library has changed since they were \
                 proved, choose another `--out`. Lean said:\n{errors}"
            ))),
        }
    }

    /// A request for a search about `functions` that follows `plan` and screens its candidates. The
    /// search may use the library's theorems about those functions, and the run's own theorems.
    pub fn search_request(&self, functions: &[String], seconds: u32, plan: Plan) -> Request {
        let (project, scope) = (self.snapshot.project(), &self.library_context.scope);
        let subjects = Vec::from_iter(functions.iter().flat_map(|name| scope.find(name)));
        let invented = Vec::from_iter(functions.iter().filter(|f| scope.find(f).is_err()).cloned());
        let lemmas = Theory::of(&self.run()).names();
        let seed = self.run().settings.seed;
        Request {
            background: Background::of(project.library(), &project.all, project.users(), &subjects)
                .with_subjects(&invented),
            named: true,
            seconds,
            seed,
            tests: None,
            plan: Plan { lemmas, screens: true, deepens: true, ..plan },
        }
    }
}
