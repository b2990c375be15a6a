//! Judges the promoted theorems of runs. A model is shown statements and proofs, and nothing of how
//! they were picked.

use std::path::PathBuf;
use std::sync::OnceLock;

use fastrand::Rng;
use interesting_base::parallel::in_parallel;
use interesting_base::progress::Progress;
use interesting_base::statistics::{defined, share};
use interesting_engine::Snapshot;
use interesting_llm::chat::Client;
use interesting_predict::LibraryContext;
use interesting_search::language_model::{ModelError, ModelResult};
use interesting_search::workers::{WorkerFile, Workers};
use interesting_search::{Reason, RejectionReason};
use serde::Serialize;

use super::run::{Candidate, Rule, Run};
use super::theory::Theory;
use crate::error::{Error, Result};

/// How many statements of a round are judged together.
const COHORT: usize = 10;

/// How far the library holds a theorem already.
#[derive(Serialize)]
pub struct Containment {
    name: String,
    /// 5 for a duplicate, 4 if a tactic proves it from the library alone, and else nothing.
    pub searched: Option<u8>,
    /// That theorem or tactic.
    found: Option<String>,
    /// From 1 to 5.
    pub model_labelled: Option<u8>,
}

/// A round's theorems as a whole, from 1 to 5.
#[derive(Serialize)]
#[allow(missing_docs, reason = "docs/discover.md lists the fields")]
pub struct Cohort {
    round: usize,
    pub model_labelled_quality: u8,
    pub model_labelled_diversity: u8,
}

/// All that is said of a run.
#[derive(Serialize)]
#[allow(missing_docs, reason = "docs/discover.md lists the fields")]
pub struct Verdict {
    pub rule: Rule,
    pub seed: u32,
    pub mean_interestingness: Option<f64>,
    pub theorems: Vec<Containment>,
    pub cohorts: Vec<Cohort>,
    /// The share of the comparisons in which its statement was ranked first.
    pub model_labelled_wins: Option<f64>,
}

/// The verdict on each of some runs.
pub struct Judgement {
    /// One verdict for each run, in their order.
    pub verdicts: Vec<Verdict>,
    /// Says that scores are missing, if a cap on the language model was reached.
    pub warning: Option<String>,
}

/// How runs are judged.
pub struct JudgeOptions<'a> {
    /// The language model that grades the theorems, if there is one.
    pub client: Option<&'a Client>,
    /// How many groups, each with one theorem of every run, the model ranks.
    pub comparisons: usize,
    /// The seed of those groups and of the order of statements.
    pub seed: u64,
}

/// Reads the run in each of `folders`. They must all be on the same modules.
pub fn read_runs(folders: &[PathBuf]) -> Result<Vec<Run>> {
    let mut runs: Vec<Run> = Vec::new();
    for folder in folders {
        let refusal = |reason: &str| Error::Run { folder: folder.clone(), reason: reason.into() };
        let run = Run::read(folder)?.ok_or_else(|| refusal("there is no run.json here."))?;
        if runs.first().is_some_and(|first| first.imports != run.imports) {
            return Err(refusal("this run is on other modules than the first. Judge it apart."));
        }
        runs.push(run);
    }
    Ok(runs)
}

/// Judges `runs`, whose imports `snapshot` has loaded.
pub fn judge(
    snapshot: &Snapshot,
    runs: &[Run],
    JudgeOptions { client, comparisons, seed }: JudgeOptions,
    progress: &dyn Progress,
) -> Result<Judgement> {
    let imports = runs.iter().take(1).flat_map(|run| &run.imports);
    let file = WorkerFile::new(imports.map(|module| format!("import {module}\n")).collect());
    let pool = snapshot.worker_pool(file, snapshot.limits());
    let (workers, random) = (&pool.workers(progress), &mut Rng::with_seed(seed));
    let threads = snapshot.limits().processes.max(client.map_or(0, Client::parallel));
    let spent = OnceLock::new();
    let verdicts = snapshot.with_context(|library_context| {
        let judge = Judge { library_context, workers, client, threads, spent: &spent, progress };
        let wins = judge.wins(runs, comparisons, random)?;
        let verdict = |(run, model_labelled_wins)| {
            Ok(Verdict { model_labelled_wins, ..judge.verdict(run, random)? })
        };
        runs.iter().zip(wins).map(verdict).collect::<Result<_>>()
    })?;
    Ok(Judgement { verdicts, warning: spent.into_inner() })
}

struct Judge<'a> {
    library_context: &'a LibraryContext<'a>,
    /// They know the library, and no run's theorems.
    workers: &'a Workers<'a>,
    client: Option<&'a Client>,
    threads: usize,
    /// The warning for the user, once a cap is reached.
    spent: &'a OnceLock<String>,
    progress: &'a dyn Progress,
}

fn promoted(run: &Run) -> Vec<&Candidate> {
    run.finished().iter().flat_map(|round| round.promoted()).collect()
}

impl Judge<'_> {
    /// What the model says, if there is one and it says something.
    fn ask<T>(&self, question: impl FnOnce(&Client) -> ModelResult<T>) -> Result<Option<T>> {
        match self.client.map(question).transpose() {
            Err(ModelError::Unreachable(why)) => Err(Error::Discovery(why)),
            Err(ModelError::CapReached(why)) => {
                self.spent.get_or_init(|| format!("{why} Some scores are missing."));
                Ok(None)
            }
            answer => Ok(answer.ok().flatten()),
        }
    }

    fn containment(&self, theory: &Theory, theorem: &Candidate) -> Result<Containment> {
        let Candidate { name, statement, proof, .. } = theorem;
        let (searched, found) = match self.workers.look_up(statement)? {
            Ok(checked) => match self.library_context.duplicate(&checked.encoded, self.progress)? {
                Some(same) => (Some(5), Some(same.into())),
                None => Some((4, checked.detail)).filter(|found| !found.1.is_empty()).unzip(),
            },
            Err(refusal) if refusal.reason != RejectionReason::Dropped(Reason::Malformed) => {
                (None, None)
            }
            Err(refusal) => {
                let why = format!("`{name}` cannot be stated in this library: {}", refusal.detail);
                return Err(Error::Discovery(why));
            }
        };
        let mut model_labelled = None;
        if let Some(proof) = proof.as_ref().filter(|_| self.client.is_some()) {
            let is_new =
                |name: &&String| theory.theorems.iter().any(|t| t.candidate.name == **name);
            let cites = proof.cites.iter().filter(|name| !is_new(name)).map(String::as_str);
            let evidence = self.workers.prompt_context(&Vec::from_iter(cites), 0)?.premises;
            let answer = self.ask(|client| {
                client.containment(statement, &proof.text, &evidence, self.progress)
            })?;
            model_labelled = answer.map(|containment| containment.score);
        }
        self.progress.step();
        Ok(Containment { name: name.clone(), searched, found, model_labelled })
    }

    /// Judges `run` by itself.
    fn verdict(&self, run: &Run, random: &mut Rng) -> Result<Verdict> {
        let (theory, promoted) = (Theory::of(run), promoted(run));
        self.progress.stage("Judging", promoted.len());
        let theorems = in_parallel(self.threads, &promoted, |t| self.containment(&theory, t))?;
        let mut cohorts = Vec::new();
        for (round, own) in (1..).zip(run.finished()) {
            // Their order would tell of the rule, and so would their number.
            let mut statements = Vec::from_iter(own.promoted().map(|c| c.statement.as_str()));
            random.shuffle(&mut statements);
            statements.truncate(COHORT);
            if !statements.is_empty() {
                cohorts.extend(self.ask(|client| client.cohort(&statements, self.progress))?.map(
                    |cohort| Cohort {
                        round,
                        model_labelled_quality: cohort.quality,
                        model_labelled_diversity: cohort.diversity,
                    },
                ));
            }
        }
        let (rule, seed) = (run.settings.rule, run.settings.seed);
        let mean_interestingness = super::run::mean(run.finished());
        Ok(Verdict {
            rule,
            seed,
            mean_interestingness,
            theorems,
            cohorts,
            model_labelled_wins: None,
        })
    }

    /// For each run, in which share of `count` comparisons a theorem of its is ranked first.
    fn wins(&self, runs: &[Run], count: usize, random: &mut Rng) -> Result<Vec<Option<f64>>> {
        let all = Vec::from_iter(runs.iter().map(promoted));
        let mut draw = |_| {
            let one = |(run, own): (usize, &Vec<&Candidate>)| {
                Some((run, random.choice(own)?.statement.clone()))
            };
            let mut group = Vec::from_iter(all.iter().enumerate().filter_map(one));
            random.shuffle(&mut group);
            Some(group).filter(|group| group.len() > 1)
        };
        let groups = Vec::from_iter((0..count).filter_map(&mut draw));
        self.progress.stage("Comparing", groups.len());
        let winners = in_parallel(self.threads, &groups, |group| -> Result<_> {
            let statements = Vec::from_iter(group.iter().map(|pair| pair.1.as_str()));
            let ranking = self.ask(|client| client.ranking(&statements, self.progress))?;
            self.progress.step();
            Ok(ranking.and_then(|ranking| Some(group.get(*ranking.first()?)?.0)))
        })?;
        let winners = Vec::from_iter(winners.into_iter().flatten());
        let won = |run| defined(share(winners.iter().map(|&winner| winner == run)));
        Ok((0..runs.len()).map(won).collect())
    }
}
