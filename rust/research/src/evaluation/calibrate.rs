//! Fits a correction of the network's estimates to a library's exact labels.
//!
//! The rows are dealt into folds, and the median is the mean of the trees that are fitted without
//! each fold. So every row has an error that its own label had no part in, and the interval is cut
//! from those errors.

use interesting_base::progress::Progress;
use interesting_base::statistics::quantiles;
use interesting_inference::model::Model;
use interesting_predict::correction::{Correction, FALLING_INPUTS, Forest, inputs};
use interesting_predict::features::log;
use interesting_project::Package;
use interesting_scoring::library::Node;
use interesting_scoring::module_name::{is_under, parse};
use interesting_scoring::statements::StatementStore;
use rayon::prelude::*;

use super::boosting::Boosting;
use crate::dataset::{Example, ROOT_ROWS, Sampler, Split, Training, Unit};
use crate::error::{Error, Result};

/// The number of folds.
const FOLDS: usize = 3;

/// A correction needs this many labels in each fold.
const MIN_ROWS_PER_FOLD: usize = 50;

/// The weight of the network's estimate in the median. The trees can add to it, but not take away.
/// It is 0 for laws about new programs, of which the network knows nothing.
const SLOPE: f64 = 0.5;

/// The weights that the uncorrected estimate may keep in a mean with the corrected one.
const NETWORK_SHARES: [f64; 4] = [0.0, 0.25, 0.5, 0.75];

/// A larger error of ln(1 + V) pulls the median no harder than this. Without a limit, the trees
/// would fit the mean.
const ROBUST_ERROR: f64 = 0.4;

/// The shares of the labels that lie below the two ends of the interval.
const INTERVAL: [f64; 2] = [0.1, 0.9];

/// One label, with what the trees read.
struct Row {
    inputs: Vec<f32>,
    /// ln(1 + V).
    label: f64,
    has_premises: bool,
    /// Whether the row is from a group, where only a lemma that cites nothing has no premises.
    in_group: bool,
    fold: usize,
}

impl Row {
    /// The network's ln(1 + V).
    fn network(&self) -> f64 {
        self.inputs[0].into()
    }
}

/// A correction, and how many labels it was fitted to.
pub struct Calibration {
    /// The fitted correction.
    pub correction: Correction,
    /// The number of labels.
    pub labels: usize,
}

/// At most `max_groups` groups of `targets` to calibrate `model` on, and as many singles. None is
/// about a theorem of the test part, or one that `is_reserved`. The network is far too accurate on
/// what it was trained on, so of those modules only the trainer's validation part is taken.
pub fn calibration_queries(
    model: &Model,
    sampler: Sampler,
    targets: &[Node],
    is_reserved: impl Fn(Node) -> bool,
    max_groups: usize,
    progress: &dyn Progress,
) -> Result<Training> {
    let library = sampler.library;
    let is_new = |&theorem: &Node| {
        let module = library.module_of(theorem);
        let is_in = |package: Package| library.package(module) == package.id();
        let is_trainers = match model.trained_on() {
            [] => is_in(Package::Root),
            names => names.iter().any(|name| is_under(library.path(module), &parse(name))),
        };
        !(is_trainers || is_in(Package::Toolchain))
            || sampler.combined_split(theorem) != Split::Train
    };
    let part =
        |theorem| match is_reserved(theorem) || sampler.combined_split(theorem) == Split::Test {
            true => Split::Test,
            false => Split::Train,
        };
    sampler.training(
        &Vec::from_iter(targets.iter().copied().filter(is_new)),
        part,
        max_groups,
        progress,
    )
}

/// Fits a correction of `model` to the labels of `training`. Each `unit` stays in one fold, so the
/// interval is for new theorems or for new modules.
pub fn calibrate(
    model: &Model,
    sampler: Sampler,
    store: &StatementStore,
    training: &Training,
    unit: Unit,
    progress: &dyn Progress,
) -> Result<Calibration> {
    // The paper gives no label to a group's `base_drop` row, whose V has no limit.
    let mut queries = training.queries.clone();
    let roots = queries.iter_mut().step_by(2).take(training.groups.len());
    roots.for_each(|root| root.sets.truncate(ROOT_ROWS - 1));
    let examples = Example::all(store, &queries, progress)?;
    let cases = Vec::from_iter(examples.iter().map(|example| &example.case));
    let estimates = model.estimate_uncorrected(&cases, progress)?;
    let folds = sampler.folds(unit, (0..examples.len()).map(|index| training.root(index)), FOLDS);
    let rows = (&examples, estimates, folds).into_par_iter().enumerate().flat_map_iter(
        |(index, (example, all, fold))| {
            let sets = example.case.premise_sets.iter().zip(all).zip(&example.labels);
            sets.filter(|((set, _), label)| !set.is_restated && **label > 0).map(
                move |((set, network), &label)| Row {
                    inputs: inputs(&example.case, set, network),
                    label: log(label).into(),
                    has_premises: set.has_premises(),
                    in_group: index < 2 * training.groups.len(),
                    fold,
                },
            )
        },
    );
    let rows: Vec<_> = rows.collect();
    let slope = if cases.iter().all(|case| case.target.program.is_some()) { 0.0 } else { SLOPE };
    drop(examples);
    let correction =
        Correction { network: model.network_hash().into(), ..fit(&rows, slope, progress)? };
    Ok(Calibration { correction, labels: rows.len() })
}

/// The trees that add most to `slope` times the network's estimate.
fn fit_trees(
    rows: &[&Row],
    slope: f64,
    boosting: Boosting,
    progress: &dyn Progress,
) -> Result<Forest> {
    let errors = rows.iter().map(|row| (&row.inputs[..], row.label - slope * row.network()));
    boosting.fit(&Vec::from_iter(errors), progress)
}

/// The median for `row`, if the network keeps this `share` and the rest is the `corrected` estimate.
fn blend(row: &Row, corrected: f64, share: f64) -> f64 {
    (corrected + share * (row.network() - corrected)).max(std::f64::consts::LN_2)
}

/// The one of [`NETWORK_SHARES`] that is best for `rows`, which have these `corrected` estimates.
fn best_share(rows: &[Row], corrected: &[f64]) -> f64 {
    let loss = |share| {
        let error = |(row, &c): (&Row, _)| (blend(row, c, share) - row.label).abs();
        (rows.iter().zip(corrected).map(error).sum::<f64>(), share)
    };
    NETWORK_SHARES
        .map(loss)
        .into_iter()
        .min_by(|a, b| a.0.total_cmp(&b.0))
        .map_or(0.0, |best| best.1)
}

fn fit(rows: &[Row], slope: f64, progress: &dyn Progress) -> Result<Correction> {
    let size_of = |fold| rows.iter().filter(|row| row.fold == fold).count();
    if (0..FOLDS).any(|fold| size_of(fold) < MIN_ROWS_PER_FOLD) {
        return Err(Error::TooFewToCalibrate(rows.len()));
    }
    // More labels carry deeper trees.
    let max_depth = (rows.len().ilog2() as usize).saturating_sub(10).clamp(2, 6);
    let boosting = Boosting {
        trees: 20 * max_depth,
        learning_rate: 0.15,
        max_depth,
        increasing: FALLING_INPUTS,
        max_pull: ROBUST_ERROR,
    };
    progress.stage("Fitting trees", FOLDS + 1);
    let (mut trees, mut corrected) = (Vec::new(), vec![0.0; rows.len()]);
    for fold in 0..FOLDS {
        let others = Vec::from_iter(rows.iter().filter(|row| row.fold != fold));
        let forest = fit_trees(&others, slope, boosting, progress)?;
        for (row, value) in rows.iter().zip(&mut corrected).filter(|pair| pair.0.fold == fold) {
            *value = slope * row.network() + forest.value(&row.inputs);
        }
        trees.extend(forest.0);
        progress.step();
    }
    let share = best_share(rows, &corrected);
    let errors =
        Vec::from_iter(rows.iter().zip(corrected).map(|(row, c)| row.label - blend(row, c, share)));
    let median =
        Forest(trees.iter().map(|tree| tree.scaled((1.0 - share as f32) / FOLDS as f32)).collect());
    let slope = share + (1.0 - share) * slope;

    let sizes = rows.iter().zip(&errors).map(|(row, error)| (&row.inputs[..], error.abs()));
    let spread = Boosting {
        trees: 6 * (max_depth - 2) + 4,
        max_depth: max_depth - 1,
        increasing: 0,
        max_pull: f64::INFINITY,
        ..boosting
    };
    let spread = spread.fit(&Vec::from_iter(sizes), progress)?;
    let mut correction = Correction { slope, median, spread, ..Correction::default() };
    let multiples = |is_wanted: &dyn Fn(&Row) -> bool| {
        let wanted = rows.iter().zip(&errors).filter(|pair| is_wanted(pair.0));
        Vec::from_iter(wanted.map(|(row, error)| error / correction.spread(&row.inputs)))
    };
    correction.ends = [false, true].map(|has_premises| {
        let alike =
            multiples(&|row| row.has_premises == has_premises && (has_premises || !row.in_group));
        let enough = if alike.len() < MIN_ROWS_PER_FOLD { multiples(&|_| true) } else { alike };
        quantiles(enough.into_iter(), INTERVAL)
    });
    Ok(correction)
}
