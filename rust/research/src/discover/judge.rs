//! Judges the promoted theorems of runs. A language model is shown statements and proofs, but no
//! rule or score.

use std::path::PathBuf;
use std::sync::OnceLock;

use fastrand::Rng;
use interesting_base::parallel::in_parallel;
use interesting_base::progress::Progress;
use interesting_base::statistics::{defined, mean, share};
use interesting_engine::Snapshot;
use interesting_llm::chat::Client;
use interesting_predict::LibraryContext;
use interesting_search::language_model::{ModelError, ModelResult};
use interesting_search::workers::{WorkerFile, Workers};
use interesting_search::{Reason, RejectionReason};
use serde::Serialize;

use super::run::{Candidate, Rule, Run, mean_interestingness};
use super::theory::Theory;
use crate::error::{Error, Result};

/// The maximum number of a round's statements that are rated together.
const MAX_COHORT_SIZE: usize = 10;

/// The containment of a theorem that the library already states.
const STATED: u8 = 5;

/// The containment of a theorem that one tactic proves from the library alone.
const PROVED_BY_TACTIC: u8 = 4;

/// How far the library already contains a theorem, from 1 (new) to 5 (already stated).
#[derive(Serialize)]
pub struct Containment {
    /// The theorem's name.
    name: String,
    /// 5 if the library states the theorem, 4 if a tactic proves it from the library alone, and
    /// otherwise `None`.
    pub searched: Option<u8>,
    /// The library's theorem, or the tactic, that `searched` rests on.
    found: Option<String>,
    /// The language model's rating, from 1 to 5.
    pub model_labelled: Option<u8>,
}

/// The language model's ratings of a sample of one round's promoted theorems.
#[derive(Serialize)]
pub struct Cohort {
    /// The round's number, from 1.
    round: usize,
    /// The quality of the theorems, from 1 to 5.
    pub model_labelled_quality: u8,
    /// The diversity of the theorems, from 1 to 5.
    pub model_labelled_diversity: u8,
}

/// All the ratings of one run.
#[derive(Serialize)]
pub struct Verdict {
    /// The run's rule of promotion.
    pub rule: Rule,
    /// The run's seed.
    pub seed: u32,
    /// The mean I of the promoted theorems.
    pub mean_interestingness: Option<f64>,
    /// The containment of each promoted theorem.
    pub theorems: Vec<Containment>,
    /// The ratings of each round that the language model rated.
    pub cohorts: Vec<Cohort>,
    /// The share of the comparisons in which this run's theorem was ranked first.
    pub model_labelled_wins: Option<f64>,
}

impl Verdict {
    /// How many of the promoted theorems the library already states.
    pub fn stated_count(&self) -> usize {
        self.searched_count(STATED)
    }

    /// How many of the promoted theorems one tactic proves from the library alone.
    pub fn proved_by_tactic_count(&self) -> usize {
        self.searched_count(PROVED_BY_TACTIC)
    }

    /// The language model's mean rating of containment, over the theorems.
    pub fn mean_containment(&self) -> Option<f64> {
        mean_rating(self.theorems.iter().filter_map(|theorem| theorem.model_labelled))
    }

    /// The language model's mean rating of quality, over the rounds.
    pub fn mean_quality(&self) -> Option<f64> {
        mean_rating(self.cohorts.iter().map(|cohort| cohort.model_labelled_quality))
    }

    /// The language model's mean rating of diversity, over the rounds.
    pub fn mean_diversity(&self) -> Option<f64> {
        mean_rating(self.cohorts.iter().map(|cohort| cohort.model_labelled_diversity))
    }

    fn searched_count(&self, containment: u8) -> usize {
        self.theorems.iter().filter(|theorem| theorem.searched == Some(containment)).count()
    }
}

fn mean_rating(ratings: impl Iterator<Item = u8>) -> Option<f64> {
    defined(mean(ratings.map(f64::from)))
}

/// The result of [`judge`].
pub struct Judgement {
    /// One verdict for each run, in their order.
    pub verdicts: Vec<Verdict>,
    /// A warning that scores are missing, if a usage cap of the language model was reached.
    pub warning: Option<String>,
}

/// How runs are judged.
pub struct JudgeOptions<'a> {
    /// The language model that grades the theorems, if there is one.
    pub client: Option<&'a Client>,
    /// How many groups, each with one theorem of every run, the model ranks.
    pub comparisons: usize,
    /// The seed of the compared groups and of the order of statements.
    pub seed: u64,
}

/// Reads the run in each of `folders`. Fails unless all the runs import the same modules.
pub fn read_runs(folders: &[PathBuf]) -> Result<Vec<Run>> {
    let mut runs: Vec<Run> = Vec::new();
    for folder in folders {
        let error = |reason: &str| Error::Run { folder: folder.clone(), reason: reason.into() };
        let run = Run::read(folder)?.ok_or_else(|| error("there is no run.json here."))?;
        if runs.first().is_some_and(|first| first.imports != run.imports) {
            return Err(error("this run is on other modules than the first. Judge it apart."));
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
    let (workers, rng) = (&pool.workers(progress), &mut Rng::with_seed(seed));
    let threads = snapshot.limits().processes.max(client.map_or(0, Client::parallel));
    let cap_warning = OnceLock::new();
    let verdicts = snapshot.with_context(|library_context| {
        let judge = Judge {
            library_context,
            workers,
            client,
            threads,
            cap_warning: &cap_warning,
            progress,
        };
        let wins = judge.wins(runs, comparisons, rng)?;
        let verdict = |(run, model_labelled_wins)| {
            Ok(Verdict { model_labelled_wins, ..judge.verdict(run, rng)? })
        };
        runs.iter().zip(wins).map(verdict).collect::<Result<_>>()
    })?;
    Ok(Judgement { verdicts, warning: cap_warning.into_inner() })
}

struct Judge<'a> {
    library_context: &'a LibraryContext<'a>,
    /// Workers that have imported the library, but no run's theorems.
    workers: &'a Workers<'a>,
    client: Option<&'a Client>,
    threads: usize,
    /// The warning for the user, once a cap is reached.
    cap_warning: &'a OnceLock<String>,
    progress: &'a dyn Progress,
}

fn promoted(run: &Run) -> Vec<&Candidate> {
    run.finished().iter().flat_map(|round| round.promoted()).collect()
}

impl Judge<'_> {
    /// The language model's answer to `question`, or `None` if there is no model or no usable
    /// answer. Fails if the model is unreachable.
    fn ask<T>(&self, question: impl FnOnce(&Client) -> ModelResult<T>) -> Result<Option<T>> {
        match self.client.map(question).transpose() {
            Err(ModelError::Unreachable(why)) => Err(Error::Discovery(why)),
            Err(ModelError::CapReached(why)) => {
                self.cap_warning.get_or_init(|| format!("{why} Some scores are missing."));
                Ok(None)
            }
            answer => Ok(answer.ok().flatten()),
        }
    }

    fn containment(&self, theory: &Theory, theorem: &Candidate) -> Result<Containment> {
        let Candidate { name, statement, proof, .. } = theorem;
        let (searched, found) = match self.workers.look_up(statement)? {
            Ok(checked) => match self.library_context.duplicate(&checked.encoded, self.progress)? {
                Some(duplicate) => (Some(STATED), Some(duplicate.into())),
                None => {
                    let found = Some((PROVED_BY_TACTIC, checked.detail));
                    found.filter(|(_, tactic)| !tactic.is_empty()).unzip()
                }
            },
            // The library cannot contain a theorem about an invented definition.
            Err(_) if theory.definitions().any(|(_, new)| new.is_named_in(statement)) => {
                (None, None)
            }
            Err(rejection) if rejection.reason != RejectionReason::Dropped(Reason::Malformed) => {
                (None, None)
            }
            Err(rejection) => {
                let why =
                    format!("`{name}` cannot be stated in this library: {}", rejection.detail);
                return Err(Error::Discovery(why));
            }
        };
        let mut model_labelled = None;
        if let Some(proof) = proof.as_ref().filter(|_| self.client.is_some()) {
            let is_from_run =
                |name: &&String| theory.theorems.iter().any(|t| t.candidate.name == **name);
            let cites = proof.cites.iter().filter(|name| !is_from_run(name)).map(String::as_str);
            let evidence = self.workers.prompt_context(&Vec::from_iter(cites), 0)?.premises;
            let answer = self.ask(|client| {
                client.containment(statement, &proof.text, &evidence, self.progress)
            })?;
            model_labelled = answer.map(|containment| containment.score);
        }
        self.progress.step();
        Ok(Containment { name: name.clone(), searched, found, model_labelled })
    }

    /// Rates `run`, without comparing it to others.
    fn verdict(&self, run: &Run, rng: &mut Rng) -> Result<Verdict> {
        let (theory, promoted) = (Theory::of(run), promoted(run));
        self.progress.stage("Judging", promoted.len());
        let theorems = in_parallel(self.threads, &promoted, |t| self.containment(&theory, t))?;
        let mut cohorts = Vec::new();
        for (number, round) in (1..).zip(run.finished()) {
            // The order of the statements, or their number, would reveal the rule.
            let mut statements = Vec::from_iter(round.promoted().map(|c| c.statement.as_str()));
            rng.shuffle(&mut statements);
            statements.truncate(MAX_COHORT_SIZE);
            if !statements.is_empty() {
                let ratings = self.ask(|client| client.cohort(&statements, self.progress))?;
                cohorts.extend(ratings.map(|ratings| Cohort {
                    round: number,
                    model_labelled_quality: ratings.quality,
                    model_labelled_diversity: ratings.diversity,
                }));
            }
        }
        Ok(Verdict {
            rule: run.settings.rule,
            seed: run.settings.seed,
            mean_interestingness: mean_interestingness(run.finished()),
            theorems,
            cohorts,
            model_labelled_wins: None,
        })
    }

    /// Has the language model rank `count` groups, each with one random theorem from every run.
    /// Returns each run's share of the first places.
    fn wins(&self, runs: &[Run], count: usize, rng: &mut Rng) -> Result<Vec<Option<f64>>> {
        let by_run = Vec::from_iter(runs.iter().map(promoted));
        let mut draw = |_| {
            let draw_one = |(run, theorems): (usize, &Vec<&Candidate>)| {
                Some((run, rng.choice(theorems)?.statement.clone()))
            };
            let mut group = Vec::from_iter(by_run.iter().enumerate().filter_map(draw_one));
            rng.shuffle(&mut group);
            Some(group).filter(|group| group.len() > 1)
        };
        let groups = Vec::from_iter((0..count).filter_map(&mut draw));
        self.progress.stage("Comparing", groups.len());
        let winners = in_parallel(self.threads, &groups, |group| -> Result<_> {
            let statements = Vec::from_iter(group.iter().map(|(_, statement)| statement.as_str()));
            let ranking = self.ask(|client| client.ranking(&statements, self.progress))?;
            self.progress.step();
            Ok(ranking.and_then(|ranking| Some(group.get(*ranking.first()?)?.0)))
        })?;
        let winners = Vec::from_iter(winners.into_iter().flatten());
        let win_share = |run| defined(share(winners.iter().map(|&winner| winner == run)));
        Ok((0..runs.len()).map(win_share).collect())
    }
}
