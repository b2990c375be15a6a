//! Measures a model on held-out theorems, beside baselines that are fitted on the others.

mod baselines;
mod compare;
pub mod metrics;

use std::time::Instant;

use interesting_base::progress::Progress;
use interesting_base::statistics::share;
use interesting_inference::model::Model;
use interesting_predict::estimator::{Estimate, Estimator};
use interesting_scoring::library::Node;
use interesting_scoring::statements::StatementStore;
use serde::Serialize;

use crate::dataset::{Example, Job, Sampler, Split, Unit};
use crate::error::{Error, Result};
pub use baselines::Baseline;
pub use compare::{Evaluation, EvaluationRequest, ProviderRun};
use metrics::{Accuracy, Bin, Pair, calibration};

/// Engines agree if no prediction differs by more than this share of it.
pub const AGREEMENT: f64 = 1e-4;

/// The places of the rows in a group's two examples, as in [`crate::dataset::ROLES`].
const BASE: usize = 0;
const KEEP: usize = 1;
const REMOVE: usize = 2;
const DROP: usize = 3;
const CONTEXT: usize = 0;

/// Examples with their labels: two for each group, then each theorem alone in its file, then each
/// away from it.
pub struct Sample {
    examples: Vec<Example>,
    groups: usize,
    theorems: usize,
}

/// How one predictor did.
#[derive(Serialize)]
pub struct Outcome {
    /// `model`, or a baseline's name.
    pub name: &'static str,
    /// On the five roles that the paper labels.
    pub groups: Accuracy,
    /// On the three of them that are about the root.
    pub roots: Accuracy,
    /// On theorems with nothing given.
    pub bare: Accuracy,
    /// The same, not knowing which theorems stand right above.
    pub bare_elsewhere: Accuracy,
    /// The share of pairs of rows in which more premises raised the prediction.
    pub monotonicity_broken: f64,
    /// The share of groups in which V(T | P) exceeded V(L | P) + V(T | P ∪ {L}).
    pub composition_broken: f64,
    /// The calibration on `groups`.
    pub calibration: Vec<Bin>,
}

/// The shares of labels that lie within the model's interval, for the rows of an [`Outcome`].
#[derive(Serialize)]
#[allow(missing_docs, reason = "as in `Outcome`")]
pub struct Coverage {
    pub groups: f64,
    pub roots: f64,
    pub bare: f64,
    pub bare_elsewhere: f64,
}

/// A model's estimates for a sample.
pub struct Run {
    estimates: Vec<Vec<Estimate>>,
    /// How many rows it tokenised and predicted in a second.
    pub rows_per_second: f64,
}

impl Sample {
    /// At `most` this many groups, and as many theorems, of those `targets` that are in `split`.
    pub fn draw(
        (sampler, store): (Sampler, &StatementStore),
        targets: &[Node],
        (unit, split): (Unit, Split),
        most: usize,
        progress: &dyn Progress,
    ) -> Result<Self> {
        let mut roots = targets.to_vec();
        roots.retain(|&root| sampler.split(unit, root) == split);
        let groups = sampler.groups(&roots, most, progress)?;
        if groups.is_empty() {
            return Err(Error::TooFew(
                "finished proof that cites a lemma in some part of the split",
            ));
        }
        roots.truncate(most);
        let mut jobs =
            Vec::from_iter(groups.iter().flat_map(|g| Job::of_group(sampler.library, g)));
        for in_file in [true, false] {
            jobs.extend(roots.iter().map(|&target| Job {
                target,
                in_file,
                sets: vec![Vec::new()],
            }));
        }
        let examples = Example::all(store, &jobs, progress)?;
        Ok(Self { examples, groups: groups.len(), theorems: roots.len() })
    }

    /// The example and the row of each label of an [`Outcome`]'s four sets of rows.
    fn rows(&self) -> [Vec<(usize, usize)>; 4] {
        let roots = (0..self.groups).flat_map(|group| [BASE, KEEP, REMOVE].map(|r| (2 * group, r)));
        let lemmas = (0..self.groups).flat_map(|group| [0, 1].map(|row| (2 * group + 1, row)));
        let alone = |start: usize| Vec::from_iter((start..start + self.theorems).map(|at| (at, 0)));
        let (all, first) = (roots.clone().chain(lemmas).collect(), 2 * self.groups);
        [all, roots.collect(), alone(first), alone(first + self.theorems)]
    }

    fn label(&self, (example, row): (usize, usize)) -> f64 {
        self.examples[example].labels[row].into()
    }

    fn outcome(&self, name: &'static str, lines: &[Vec<f64>]) -> Outcome {
        let pair = |&at: &(usize, usize)| (self.label(at), lines[at.0][at.1]);
        let pairs: [Vec<Pair>; 4] = self.rows().map(|rows| rows.iter().map(pair).collect());
        let [groups, roots, bare, bare_elsewhere] =
            pairs.each_ref().map(|pairs| Accuracy::of(pairs));
        let each = || lines[..2 * self.groups].as_chunks().0.iter();
        let raised = each().flat_map(|[root, _]| {
            [(KEEP, BASE), (KEEP, REMOVE), (BASE, DROP)]
                .map(|(more, fewer)| root[more] > root[fewer])
        });
        let exceeded = each().map(|[root, lemma]| root[BASE] > lemma[CONTEXT] + root[KEEP]);
        Outcome {
            name,
            groups,
            roots,
            bare,
            bare_elsewhere,
            monotonicity_broken: share(raised),
            composition_broken: share(exceeded),
            calibration: calibration(&pairs[0]),
        }
    }

    /// Runs `model` on it.
    pub fn run(&self, model: &Model, progress: &dyn Progress) -> Result<Run> {
        let (cases, start) =
            (Vec::from_iter(self.examples.iter().map(|e| &e.case)), Instant::now());
        let estimates = model.estimate(&cases, progress)?;
        let rows = estimates.iter().map(Vec::len).sum::<usize>() as f64;
        Ok(Run { estimates, rows_per_second: rows / start.elapsed().as_secs_f64() })
    }

    /// How the model did in `run`.
    pub fn judge(&self, Run { estimates, .. }: &Run) -> (Outcome, Coverage) {
        let lines = estimates.iter().map(|rows| rows.iter().map(|row| row.lines).collect());
        let covers = |at: (usize, usize)| {
            let Estimate { low, high, .. } = estimates[at.0][at.1];
            (low..=high).contains(&self.label(at))
        };
        let [groups, roots, bare, bare_elsewhere] =
            self.rows().map(|rows| share(rows.into_iter().map(covers)));
        (
            self.outcome("model", &Vec::from_iter(lines)),
            Coverage { groups, roots, bare, bare_elsewhere },
        )
    }

    /// How `baseline` does on it, after it is fitted on `known`.
    pub fn against(
        &self,
        baseline: Baseline,
        known: &Self,
        progress: &dyn Progress,
    ) -> Result<Outcome> {
        Ok(self.outcome(
            baseline.name(),
            &baseline.predict(&known.examples, &self.examples, progress)?,
        ))
    }
}

impl Run {
    /// The largest difference from the numbers of `other`, as a share of the larger number.
    pub fn difference(&self, other: &Self) -> f64 {
        let numbers = |run: &Self| {
            Vec::from_iter(run.estimates.iter().flatten().flat_map(|e| [e.low, e.lines, e.high]))
        };
        let pairs = numbers(self).into_iter().zip(numbers(other));
        pairs.map(|(a, b)| (a - b).abs() / a.max(b).max(1.0)).fold(0.0, f64::max)
    }
}
