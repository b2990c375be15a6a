//! A sample of labelled examples from one part of the split, and how well a predictor does on it.

use std::time::Instant;

use interesting_base::progress::Progress;
use interesting_base::statistics::share;
use interesting_inference::model::Model;
use interesting_predict::correction::Corrections;
use interesting_predict::estimator::Estimate;
use interesting_scoring::library::Node;
use interesting_scoring::statements::StatementStore;
use rayon::prelude::*;
use serde::Serialize;

use super::baselines::Baseline;
use super::metrics::{Accuracy, Bin, Observation, calibration};
use crate::dataset::{Example, Place, Query, Sampler, Split, Unit};
use crate::error::{Error, Result};

// Row indices: the first four are in a group's root example, the last two in its lemma example.
const BASE: usize = 0;
const KEEP: usize = 1;
const REMOVE: usize = 2;
const DROP: usize = 3;
const CONTEXT: usize = 0;
const NATIVE: usize = 1;

/// Labelled examples, in this order: two for each group, each theorem with no premises, and each
/// theorem again with no premises and no position in its file.
pub struct Sample {
    examples: Vec<Example>,
    groups: usize,
    theorems: usize,
}

/// How well the model, or one baseline, predicts a sample.
#[derive(Serialize)]
pub struct PredictorScores {
    /// `model`, or a baseline's name.
    pub name: &'static str,
    /// The accuracy on the five roles that the paper labels.
    pub groups: Accuracy,
    /// The accuracy on the three labelled roles that are about the root.
    pub roots: Accuracy,
    /// The accuracy on theorems with nothing given.
    pub bare: Accuracy,
    /// The accuracy on theorems with nothing given, without knowing their position in their file.
    pub bare_elsewhere: Accuracy,
    /// The share of pairs of rows in which more premises raised the prediction.
    pub monotonicity_broken: f64,
    /// The share of groups in which V(T | P) exceeded V(L | P) + V(T | P ∪ {L}).
    pub composition_broken: f64,
    /// The calibration on `groups`.
    pub calibration: Vec<Bin>,
    /// The coverage of the predictor's interval, if it has one.
    pub coverage: Option<Coverage>,
}

/// The share of labels within the model's interval, for each set of rows in [`PredictorScores`].
#[derive(Clone, Copy, Default, Serialize)]
pub struct Coverage {
    /// The coverage on the five roles that the paper labels.
    pub groups: f64,
    /// The coverage on the three labelled roles that are about the root.
    pub roots: f64,
    /// The coverage on theorems with nothing given.
    pub bare: f64,
    /// The coverage on theorems with nothing given, without knowing their position in their file.
    pub bare_elsewhere: f64,
}

/// A network's estimates for a sample, before any correction.
pub struct ModelRun {
    estimates: Vec<Vec<Estimate>>,
    /// How many rows the model tokenised and predicted per second.
    pub rows_per_second: f64,
}

impl Sample {
    /// Draws at most `max_groups` groups, and as many theorems, from the `targets` in `split`.
    pub fn draw(
        sampler: Sampler,
        store: &StatementStore,
        targets: &[Node],
        unit: Unit,
        split: Split,
        max_groups: usize,
        progress: &dyn Progress,
    ) -> Result<Self> {
        let mut roots = targets.to_vec();
        roots.retain(|&root| sampler.split(unit, root) == split);
        let groups = sampler.groups(&roots, max_groups, progress)?;
        if groups.is_empty() {
            return Err(Error::TooFew(
                "finished proof that cites a lemma in some part of the split",
            ));
        }
        roots.truncate(max_groups);
        let mut queries =
            Vec::from_iter(groups.iter().flat_map(|g| Query::of_group(sampler.library, g)));
        for place in [Place::InFile, Place::Elsewhere] {
            queries.extend(roots.iter().map(|&target| Query {
                target,
                place,
                sets: vec![Vec::new()],
            }));
        }
        let examples = Example::all(store, &queries, progress)?;
        Ok(Self { examples, groups: groups.len(), theorems: roots.len() })
    }

    /// The (example, row) indices of the rows behind `groups`, `roots`, `bare` and `bare_elsewhere`
    /// in [`PredictorScores`].
    fn rows(&self) -> [Vec<(usize, usize)>; 4] {
        let roots = (0..self.groups).flat_map(|group| [BASE, KEEP, REMOVE].map(|r| (2 * group, r)));
        let lemmas =
            (0..self.groups).flat_map(|group| [CONTEXT, NATIVE].map(|row| (2 * group + 1, row)));
        let alone = |start: usize| Vec::from_iter((start..start + self.theorems).map(|at| (at, 0)));
        let (all, first) = (roots.clone().chain(lemmas).collect(), 2 * self.groups);
        [all, roots.collect(), alone(first), alone(first + self.theorems)]
    }

    fn label(&self, example: usize, row: usize) -> f64 {
        self.examples[example].labels[row].into()
    }

    fn score(&self, name: &'static str, lines: &[Vec<f64>]) -> PredictorScores {
        let observe = |&(example, row): &(usize, usize)| Observation {
            label: self.label(example, row),
            predicted: lines[example][row],
        };
        let observations: [Vec<Observation>; 4] =
            self.rows().map(|rows| rows.iter().map(observe).collect());
        let [groups, roots, bare, bare_elsewhere] =
            observations.each_ref().map(|observations| Accuracy::of(observations));
        let each = || lines[..2 * self.groups].as_chunks().0.iter();
        let raised = each().flat_map(|[root, _]| {
            [(KEEP, BASE), (KEEP, REMOVE), (BASE, DROP)]
                .map(|(more, fewer)| root[more] > root[fewer])
        });
        let exceeded = each().map(|[root, lemma]| root[BASE] > lemma[CONTEXT] + root[KEEP]);
        PredictorScores {
            name,
            groups,
            roots,
            bare,
            bare_elsewhere,
            monotonicity_broken: share(raised),
            composition_broken: share(exceeded),
            calibration: calibration(&observations[0]),
            coverage: None,
        }
    }

    /// Runs the network of `model` on the sample.
    pub fn run(&self, model: &Model, progress: &dyn Progress) -> Result<ModelRun> {
        let (cases, start) =
            (Vec::from_iter(self.examples.iter().map(|e| &e.case)), Instant::now());
        let estimates = model.estimate_uncorrected(&cases, progress)?;
        let rows = estimates.iter().map(Vec::len).sum::<usize>() as f64;
        Ok(ModelRun { estimates, rows_per_second: rows / start.elapsed().as_secs_f64() })
    }

    /// The accuracy and the interval coverage of the estimates of `run`, after `corrections`.
    pub fn score_model(
        &self,
        name: &'static str,
        run: &ModelRun,
        corrections: &Corrections,
    ) -> PredictorScores {
        let mut estimates = run.estimates.clone();
        let pairs = self.examples.par_iter().zip(&mut estimates);
        pairs.for_each(|(example, all)| corrections.apply(&example.case, all));
        let lines = estimates.iter().map(|rows| rows.iter().map(|row| row.lines).collect());
        let covers = |(example, row): (usize, usize)| {
            let Estimate { low, high, .. } = estimates[example][row];
            (low..=high).contains(&self.label(example, row))
        };
        let [groups, roots, bare, bare_elsewhere] =
            self.rows().map(|rows| share(rows.into_iter().map(covers)));
        let coverage = Some(Coverage { groups, roots, bare, bare_elsewhere });
        PredictorScores { coverage, ..self.score(name, &Vec::from_iter(lines)) }
    }

    /// The accuracy of `baseline` on the sample, after fitting it on `training`.
    pub fn score_baseline(
        &self,
        baseline: Baseline,
        training: &Self,
        progress: &dyn Progress,
    ) -> Result<PredictorScores> {
        Ok(self.score(
            baseline.name(),
            &baseline.predict(&training.examples, &self.examples, progress)?,
        ))
    }
}

impl ModelRun {
    /// The largest `|a − b| / max(a, b, 1)` between this run's estimates and those of `other`,
    /// including the bounds of the intervals.
    pub fn difference(&self, other: &Self) -> f64 {
        let numbers = |run: &Self| {
            Vec::from_iter(run.estimates.iter().flatten().flat_map(|e| [e.low, e.lines, e.high]))
        };
        let pairs = numbers(self).into_iter().zip(numbers(other));
        pairs.map(|(a, b)| (a - b).abs() / a.max(b).max(1.0)).fold(0.0, f64::max)
    }
}
