//! Takes a run through its rounds, and runs the built-in prover.

use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};

use clap::{Args, ValueEnum};
use indexmap::IndexSet;
use rustc_hash::FxHashMap;

use super::folder::Folder;
use super::run::{Candidate, Fate, Proof, Round, Run, Stage};
use super::theory::Theory;
use crate::chat::{Answer, Client, Failure, Usage};
use crate::error::{Error, Result};
use crate::lock::lock;
use crate::project::{Limits, Loaded, Source, Workers};
use crate::source::statement_length;
use crate::suggest::{Background, Offer, Plan, Reason, Report, Request, Surroundings};
use crate::watch::Watch;

/// What a language model can do in a round.
#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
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
#[derive(Args)]
pub struct Effort {
    /// Give the built-in prover N seconds in a round
    #[arg(long, value_name = "N", default_value_t = 120, value_parser = clap::value_parser!(u32).range(1..))]
    pub seconds: u32,
    /// What a configured language model does
    #[arg(
        long,
        value_enum,
        value_name = "PARTS",
        value_delimiter = ',',
        ignore_case = true,
        default_value = "propose,filter,prove,repair"
    )]
    pub llm: Vec<Part>,
    /// Have it propose N of the candidates [default: half]
    #[arg(long, value_name = "N")]
    pub llm_candidates: Option<usize>,
    /// Have it try N times to prove a statement, seeing Lean's errors
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = clap::value_parser!(u32).range(1..))]
    pub attempts: u32,
    #[command(flatten)]
    #[allow(missing_docs, reason = "clap would show it")]
    pub limits: Limits,
}

/// A run under way.
#[allow(missing_docs, reason = "each is named by its type")]
pub struct Discovery<'a> {
    pub loaded: &'a Loaded<'a>,
    pub surroundings: &'a Surroundings<'a>,
    /// This package's folder of executables.
    pub bin: &'a Path,
    pub folder: Folder,
    pub run: Mutex<Run>,
    pub effort: &'a Effort,
    pub client: Option<&'a Client>,
    /// What was asked of a model before this process.
    pub earlier: Usage,
    pub watch: &'a dyn Watch,
    /// Tells the user something, once.
    pub warn: &'a (dyn Fn(String) + Sync),
}

impl Discovery<'_> {
    pub(super) fn run(&self) -> MutexGuard<'_, Run> {
        lock(&self.run)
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
    pub(super) fn heard<T>(&self, answer: Answer<T>) -> Result<Option<T>> {
        match answer {
            Ok(answer) => return Ok(Some(answer)),
            Err(Failure::Unusable(_)) => {}
            Err(Failure::Spent(why)) => {
                (self.warn)(format!("{why} The run goes on without the model."))
            }
            Err(Failure::Cancelled) => return Err(Error::Cancelled),
            Err(Failure::Unreachable(why)) => {
                self.update(|_| ())?;
                let remedy = "The same command goes on from here, with `--offline` if need be.";
                return Err(Error::Search(format!("{why}\n{remedy}")));
            }
        }
        Ok(None)
    }

    /// Workers that know all that is proved so far.
    pub(super) fn workers(&self) -> Result<Workers<'_>> {
        let source = Source::new(Theory::of(&self.run()).file());
        let workers =
            Workers::new((self.bin, self.loaded.workspace), source, self.effort.limits, self.watch);
        self.watch.stage("Compiling the theorems", 0);
        match workers.errors()? {
            errors if errors.is_empty() => Ok(workers),
            errors => Err(Error::Search(format!(
                "the theorems of this run do not compile. If the library has changed since they were \
                 proved, choose another `--out`. Lean said:\n{errors}"
            ))),
        }
    }

    /// The library's theorems about `functions`, and a plan that knows the run's own.
    pub(super) fn search<'s>(
        &'s self,
        functions: &[String],
        seconds: u32,
        plan: Plan,
    ) -> Request<'s> {
        let scope = self.surroundings.scope;
        let subjects = Vec::from_iter(functions.iter().flat_map(|name| scope.find(name)));
        let lemmas = Theory::of(&self.run()).names();
        let seed = self.run().settings.seed;
        Request {
            background: Background::of(self.loaded.library, &self.loaded.all, &subjects),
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
        let plan =
            Plan { offers, provers: (2 * self.effort.limits.jobs()).max(4), ..Plan::default() };
        let request = self.search(&Vec::from_iter(functions), self.effort.seconds, plan);
        self.watch.stage("Proving (seconds)", self.effort.seconds as usize);
        let mut record = |report| self.update_round(|round| round.absorb(report));
        match request.run(workers, self.watch, Some(&mut record)) {
            Ok(report) => record(report)?,
            Err(Error::Stopped(why)) => (self.warn)(format!("{why}, so the prover stopped early.")),
            Err(error) => return Err(error),
        }
        self.update_round(|round| {
            (round.stage, round.seconds) = (Stage::Searched, self.effort.seconds)
        })
    }

    /// Goes on until `rounds` have ended. `ended` hears of each.
    pub fn grow(self, rounds: usize, ended: &dyn Fn(&Run)) -> Result<Run> {
        self.run().planned = rounds;
        loop {
            let (finished, begun) = {
                let run = self.run();
                (run.finished().len(), run.rounds.len())
            };
            // What is published has been compiled.
            let workers = self.workers()?;
            if finished == begun {
                self.folder.publish(&mut self.run(), finished >= rounds)?;
            }
            if finished >= rounds {
                drop(workers);
                return Ok(self.run.into_inner().unwrap_or_else(PoisonError::into_inner));
            }
            if finished == begun {
                let round = self.propose(&workers)?;
                self.update(|run| run.rounds.push(round))?;
            }
            if self.run().rounds[finished].stage == Stage::Proposed {
                self.prove(&workers)?;
            }
            drop(workers);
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
            candidate.name = finding.name;
            if let (Some(text), Some(declaration)) =
                (finding.proofs.pop(), finding.declarations.pop())
            {
                let (cites, statement_length) =
                    (finding.cites, statement_length(&finding.signature));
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
