//! Judges the promoted theorems of runs. A model is shown statements and proofs, and nothing of how
//! they were picked.

use std::sync::OnceLock;

use fastrand::Rng;
use serde::Serialize;

use super::run::{Candidate, Rule, Run};
use super::theory::Theory;
use crate::chat::{Answer, Client, Failure};
use crate::error::{Error, Result};
use crate::project::Workers;
use crate::statistics::{defined, share};
use crate::suggest::{Surroundings, in_parallel};
use crate::watch::Watch;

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

/// What judges.
#[allow(missing_docs, reason = "each is named by its type")]
pub struct Judge<'a> {
    pub surroundings: &'a Surroundings<'a>,
    /// They know the library, and no run's theorems.
    pub workers: &'a Workers<'a>,
    pub client: Option<&'a Client>,
    pub threads: usize,
    /// What the user should hear once a cap is reached.
    pub spent: &'a OnceLock<String>,
    pub watch: &'a dyn Watch,
}

fn promoted(run: &Run) -> Vec<&Candidate> {
    run.finished().iter().flat_map(|round| round.promoted()).collect()
}

impl Judge<'_> {
    /// What the model says, if there is one and it says something.
    fn ask<T>(&self, question: impl FnOnce(&Client) -> Answer<T>) -> Result<Option<T>> {
        match self.client.map(question).transpose() {
            Err(Failure::Unreachable(why)) => Err(Error::Search(why)),
            Err(Failure::Spent(why)) => {
                self.spent.get_or_init(|| format!("{why} Some scores are missing."));
                Ok(None)
            }
            answer => Ok(answer.ok().flatten()),
        }
    }

    fn containment(&self, theory: &Theory, theorem: &Candidate) -> Result<Containment> {
        let Candidate { name, statement, proof, .. } = theorem;
        let (searched, found) = match self.workers.look_up(statement)? {
            Ok(checked) => match self.surroundings.duplicate(&checked.encoded, self.watch)? {
                Some(same) => (Some(5), Some(same.into())),
                None => Some((4, checked.detail)).filter(|found| !found.1.is_empty()).unzip(),
            },
            Err(refusal) if refusal.reason != "malformed" => (None, None),
            Err(refusal) => {
                let why = format!("`{name}` cannot be stated in this library: {}", refusal.detail);
                return Err(Error::Search(why));
            }
        };
        let mut model_labelled = None;
        if let Some(proof) = proof.as_ref().filter(|_| self.client.is_some()) {
            let is_new =
                |name: &&String| theory.theorems.iter().any(|t| t.candidate.name == **name);
            let cites = proof.cites.iter().filter(|name| !is_new(name)).map(String::as_str);
            let evidence = self.workers.brief(&Vec::from_iter(cites), 0)?.premises;
            let answer = self
                .ask(|client| client.containment(statement, &proof.text, &evidence, self.watch))?;
            model_labelled = answer.map(|containment| containment.score);
        }
        self.watch.step();
        Ok(Containment { name: name.clone(), searched, found, model_labelled })
    }

    /// Judges `run` by itself.
    pub fn verdict(&self, run: &Run, random: &mut Rng) -> Result<Verdict> {
        let (theory, promoted) = (Theory::of(run), promoted(run));
        self.watch.stage("Judging", promoted.len());
        let theorems = in_parallel(self.threads, &promoted, |t| self.containment(&theory, t))?;
        let mut cohorts = Vec::new();
        for (round, own) in (1..).zip(run.finished()) {
            // Their order would tell of the rule, and so would their number.
            let mut statements = Vec::from_iter(own.promoted().map(|c| c.statement.as_str()));
            random.shuffle(&mut statements);
            statements.truncate(COHORT);
            if !statements.is_empty() {
                cohorts.extend(self.ask(|client| client.cohort(&statements, self.watch))?.map(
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
    pub fn wins(&self, runs: &[Run], count: usize, random: &mut Rng) -> Result<Vec<Option<f64>>> {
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
        self.watch.stage("Comparing", groups.len());
        let winners = in_parallel(self.threads, &groups, |group| {
            let statements = Vec::from_iter(group.iter().map(|pair| pair.1.as_str()));
            let ranking = self.ask(|client| client.ranking(&statements, self.watch))?;
            self.watch.step();
            Ok(ranking.and_then(|ranking| Some(group.get(*ranking.first()?)?.0)))
        })?;
        let winners = Vec::from_iter(winners.into_iter().flatten());
        let won = |run| defined(share(winners.iter().map(|&winner| winner == run)));
        Ok((0..runs.len()).map(won).collect())
    }
}
