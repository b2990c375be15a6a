//! Takes a run through its rounds, and runs the built-in prover.

use std::collections::BTreeSet;

use indexmap::IndexSet;
use interesting_base::progress::Progress;
use interesting_engine::Snapshot;
use interesting_llm::chat::{Client, Usage};
use interesting_predict::LibraryContext;
use interesting_project::Project;
use interesting_search::error::Error as SearchError;
use interesting_search::language_model::{ModelError, ModelResult};
use interesting_search::workers::{WorkerFile, WorkerPool, Workers};
use interesting_search::{Background, Offer, Plan, Reason, Report, Request};
use parking_lot::{Mutex, MutexGuard};
use rustc_hash::FxHashMap;

use super::folder::Folder;
use super::run::{Candidate, Fate, Proof, Round, Run, Stage};
use super::theory::Theory;
use crate::error::{Error, Result};

/// What a language model can do in a round.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Part {
    /// Propose candidates
    Propose,
    /// Drop those that repeat others
    Filter,
    /// Prove what the built-in prover has not
    Prove,
    /// Prove a slightly changed statement where that fails too
    Repair,
}

/// What is spent on a round. It may change when a run goes on.
pub struct Effort {
    /// Give the built-in prover N seconds in a round
    pub seconds: u32,
    /// What a configured language model does
    pub llm: Vec<Part>,
    /// Have it propose N of the candidates [default: half]
    pub llm_candidates: Option<usize>,
    /// Have it try N times to prove a statement, seeing Lean's errors
    pub attempts: u32,
}

/// What a run works with. None of it is stored, so it may differ when a run goes on.
#[derive(Clone, Copy)]
pub struct Resources<'a> {
    /// The project, with all of `Init`.
    pub snapshot: &'a Snapshot,
    /// What is spent on a round.
    pub effort: &'a Effort,
    /// The language model, if one takes part.
    pub client: Option<&'a Client>,
    /// Receives the progress.
    pub progress: &'a dyn Progress,
    /// Shows a warning to the user. Each distinct one is passed once.
    pub warn: &'a (dyn Fn(&str) + Sync),
}

/// Goes on with `run` in `folder` until `rounds` have ended. `on_round` is called after each.
pub fn discover(
    resources: Resources,
    folder: Folder,
    run: Run,
    rounds: usize,
    on_round: &dyn Fn(&Run),
) -> Result<Run> {
    let Resources { snapshot, effort, client, progress, warn } = resources;
    let warned = Mutex::new(BTreeSet::new());
    let warn = &|warning: String| {
        if warned.lock().insert(warning.clone()) {
            warn(&warning);
        }
    };
    snapshot.with_context(|library_context| {
        let (project, earlier, run) = (snapshot.project(), run.usage, Mutex::new(run));
        Discovery {
            snapshot,
            project,
            library_context,
            folder,
            run,
            effort,
            client,
            earlier,
            progress,
            warn,
        }
        .grow(rounds, on_round)
    })
}

/// A run under way.
pub(super) struct Discovery<'a> {
    snapshot: &'a Snapshot,
    pub project: &'a Project,
    pub library_context: &'a LibraryContext<'a>,
    folder: Folder,
    run: Mutex<Run>,
    pub effort: &'a Effort,
    pub client: Option<&'a Client>,
    /// What was asked of a model before this process.
    earlier: Usage,
    pub progress: &'a dyn Progress,
    /// Tells the user something, once.
    pub warn: &'a (dyn Fn(String) + Sync),
}

impl Discovery<'_> {
    pub(super) fn run(&self) -> MutexGuard<'_, Run> {
        self.run.lock()
    }

    /// Changes the run, and stores it.
    pub(super) fn update(&self, change: impl FnOnce(&mut Run)) -> Result<()> {
        let mut run = self.run();
        change(&mut run);
        run.usage = self.earlier + self.client.map(Client::usage).unwrap_or_default();
        self.folder.save(&run)
    }

    /// The same for the round that is under way.
    pub(super) fn update_round(&self, change: impl FnOnce(&mut Round)) -> Result<()> {
        self.update(|run| run.rounds.last_mut().map_or((), change))
    }

    /// The model, if it has this `part`.
    pub(super) fn model(&self, part: Part) -> Option<&Client> {
        self.client.filter(|_| self.effort.llm.contains(&part))
    }

    /// The model's answer, if it has given one. The run ends only if it cannot be reached at all.
    pub(super) fn heard<T>(&self, answer: ModelResult<T>) -> Result<Option<T>> {
        match answer {
            Ok(answer) => return Ok(Some(answer)),
            Err(ModelError::Unusable(_)) => {}
            Err(ModelError::CapReached(why)) => {
                (self.warn)(format!("{why} The run goes on without the model."))
            }
            Err(ModelError::Cancelled) => {
                return Err(interesting_base::error::Error::Cancelled.into());
            }
            Err(ModelError::Unreachable(why)) => {
                self.update(|_| ())?;
                let remedy = "The same command goes on from here, with `--offline` if need be.";
                return Err(Error::Discovery(format!("{why}\n{remedy}")));
            }
        }
        Ok(None)
    }

    /// Workers that know all that is proved so far.
    pub(super) fn worker_pool(&self) -> Result<WorkerPool> {
        let source = WorkerFile::new(Theory::of(&self.run()).file());
        let pool = self.snapshot.worker_pool(source, self.snapshot.limits());
        self.progress.stage("Compiling the theorems", 0);
        match pool.workers(self.progress).file_errors()? {
            errors if errors.is_empty() => Ok(pool),
            errors => Err(Error::Discovery(format!(
                "the theorems of this run do not compile. If the library has changed since they were \
                 proved, choose another `--out`. Lean said:\n{errors}"
            ))),
        }
    }

    /// The library's theorems about `functions`, and a plan that knows the run's own.
    pub(super) fn search(&self, functions: &[String], seconds: u32, plan: Plan) -> Request {
        let scope = &self.library_context.scope;
        let subjects = Vec::from_iter(functions.iter().flat_map(|name| scope.find(name)));
        let lemmas = Theory::of(&self.run()).names();
        let seed = self.run().settings.seed;
        Request {
            background: Background::of(self.project.library(), &self.project.all, &subjects),
            named: true,
            seconds,
            seed,
            tests: None,
            plan: Plan { lemmas, screens: true, ..plan },
        }
    }

    fn prove(&self, workers: &Workers) -> Result<()> {
        let (mut functions, mut offers) = (IndexSet::new(), Vec::new());
        if let Some(round) = self.run().rounds.last() {
            functions.extend(round.contexts.iter().flat_map(|context| context.functions.clone()));
            for candidate in round.candidates.iter().filter(|c| c.fate == Fate::Open) {
                let Candidate { statement, proposer, cost, guess, .. } = candidate.clone();
                offers.push(Offer { statement, proposer, cost, guess, trusted: true });
            }
        }
        let plan = Plan {
            offers,
            provers: (2 * self.snapshot.limits().processes).max(4),
            ..Plan::TEST_ONLY
        };
        let request = self.search(&Vec::from_iter(functions), self.effort.seconds, plan);
        self.progress.stage("Proving (seconds)", self.effort.seconds as usize);
        let record = |report| self.update_round(|round| round.absorb(report));
        let mut on_proof =
            |report| record(report).map_err(|error| SearchError::Callback(error.into()));
        match request.run(workers, self.progress, Some(&mut on_proof)) {
            Ok(report) => record(report)?,
            Err(SearchError::Stopped(why)) => {
                (self.warn)(format!("{why}, so the prover stopped early."))
            }
            Err(error) => return Err(error.into()),
        }
        self.update_round(|round| {
            (round.stage, round.seconds) = (Stage::Searched, self.effort.seconds)
        })
    }

    /// Goes on until `rounds` have ended. `ended` hears of each.
    fn grow(self, rounds: usize, ended: &dyn Fn(&Run)) -> Result<Run> {
        self.run().planned = rounds;
        loop {
            let (finished, begun) = {
                let run = self.run();
                (run.finished().len(), run.rounds.len())
            };
            // What is published has been compiled.
            let pool = self.worker_pool()?;
            let workers = pool.workers(self.progress);
            if finished == begun {
                self.folder.publish(&mut self.run(), finished >= rounds)?;
            }
            if finished >= rounds {
                return Ok(self.run.into_inner());
            }
            if finished == begun {
                let round = self.propose(&workers)?;
                self.update(|run| run.rounds.push(round))?;
            }
            if self.run().rounds[finished].stage == Stage::Proposed {
                self.prove(&workers)?;
            }
            drop(pool);
            self.assist()?;
            self.update(Run::promote)?;
            ended(&self.run());
        }
    }
}

impl Round {
    /// Takes in what the prover has found so far.
    fn absorb(&mut self, Report { findings, dropped, .. }: Report) {
        let offered =
            self.candidates.iter_mut().filter(|c| c.fate == Fate::Open || !c.name.is_empty());
        let mut offered: FxHashMap<_, _> = offered.map(|c| (c.statement.clone(), c)).collect();
        for mut finding in findings {
            let Some(candidate) = offered.get_mut(&finding.origin) else { continue };
            let statement_length = finding.description_length();
            candidate.name = finding.name;
            if let (Some(text), Some(declaration)) =
                (finding.proofs.pop(), finding.declarations.pop())
            {
                let cites = finding.cites;
                let prover = "built-in".into();
                candidate.proof = Some(Proof {
                    declaration,
                    text,
                    prover,
                    cites,
                    statement_length,
                    repaired_from: None,
                });
                candidate.fate = Fate::Proved;
            }
            if !finding.listed {
                candidate.drop_for(Reason::Irrelevant, "");
            }
        }
        for dropped in dropped {
            let candidate = offered.get_mut(&dropped.statement).into_iter();
            candidate.for_each(|candidate| candidate.drop_for(dropped.reason, &dropped.detail));
        }
    }
}
