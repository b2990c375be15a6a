//! The baselines: boosted trees on three nested sets of features. Unlike the model, they need not
//! be monotone in the premises.

use forust_ml::objective::ObjectiveType;
use forust_ml::{GradientBooster, Matrix};
use interesting_base::error::internal;
use interesting_base::progress::Progress;
use interesting_predict::features::{
    COST_INDEX, COUNT_FEATURES, Case, Premise, PremiseSet, SIMILARITY_INDEX, log,
};
use interesting_scoring::facts::text_key;
use rayon::prelude::*;

use crate::dataset::Example;
use crate::error::Result;

/// The number of hash buckets in which the components of a statement's names are counted.
const BUCKETS: usize = 96;

/// How many of the most similar theorems have their V as a feature.
const NEAREST: usize = 5;

// The hyperparameters of the boosted trees.
const TREES: usize = 300;
const LEARNING_RATE: f32 = 0.08;
const MAX_DEPTH: usize = 7;
const MIN_LEAF_WEIGHT: f32 = 20.0;
const HISTOGRAM_BINS: u16 = 64;

/// Which features the trees read.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Baseline {
    /// The sizes of the statement and the premises, and their number.
    Counts,
    /// The counts, the statement's hashed words, and their overlap with the premises.
    Text,
    /// The text features, the V of the most similar theorems with and without the premises, and
    /// the V of the premises.
    Library,
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split([' ', '.'])
}

/// The largest and the mean of `values`.
fn max_and_mean(values: impl Iterator<Item = f32>) -> [f32; 2] {
    let (max, sum, count) =
        values.fold((0.0_f32, 0.0, 0.0_f32), |a, v| (a.0.max(v), a.1 + v, a.2 + 1.0));
    [max, sum / count.max(1.0)]
}

impl Baseline {
    /// Every baseline, from the fewest features to the most.
    pub const ALL: [Self; 3] = [Self::Counts, Self::Text, Self::Library];

    /// The baseline's name in the output.
    pub fn name(self) -> &'static str {
        ["counts and lengths", "text features", "library features"][self as usize]
    }

    fn features(
        self,
        Case { target: target_features, premises, .. }: &Case,
        row: &PremiseSet,
    ) -> Vec<f32> {
        let given = premises.iter().zip(&row.given).filter(|pair| *pair.1);
        let given = Vec::from_iter(given.map(|pair| pair.0));
        let over_premises =
            |of: &dyn Fn(&Premise) -> f32| max_and_mean(given.iter().map(|premise| of(premise)));
        let mut features = target_features.summary[..COUNT_FEATURES].to_vec();
        features.extend([given.len() as f32, target_features.text.len() as f32]);
        features.extend(over_premises(&|premise| premise.text.len() as f32));
        if self >= Self::Text {
            let mut buckets = [0.0; BUCKETS];
            words(&target_features.text)
                .for_each(|word| buckets[text_key(word) as usize % BUCKETS] += 1.0);
            features.extend(buckets);
            let target_names = Vec::from_iter(target_features.text.split(' '));
            let shared = |p: &Premise| {
                p.text.split(' ').filter(|name| target_names.contains(name)).count() as f32
            };
            features.extend(over_premises(&|premise| shared(premise) / target_names.len() as f32));
            features.extend(over_premises(&|premise| {
                shared(premise) / premise.text.split(' ').count() as f32
            }));
        }
        if self >= Self::Library {
            features.extend(&target_features.summary[COUNT_FEATURES..]);
            for (neighbour, remaining) in
                target_features.neighbours.iter().zip(row.remaining).take(NEAREST)
            {
                features.extend([neighbour[SIMILARITY_INDEX], neighbour[COST_INDEX], remaining]);
            }
            features
                .extend(max_and_mean(row.remaining.into_iter()).into_iter().chain([row.covered]));
            features.extend(
                [COST_INDEX, SIMILARITY_INDEX]
                    .into_iter()
                    .flat_map(|at| over_premises(&|p| p.features[at])),
            );
        }
        features
    }

    /// The feature matrix of the rows of `examples`, in column-major order, and its number of rows.
    fn table(self, examples: &[Example]) -> (Vec<f64>, usize) {
        let rows = examples.par_iter().flat_map_iter(|Example { case, .. }| {
            case.premise_sets.iter().map(move |row| self.features(case, row))
        });
        let rows: Vec<_> = rows.collect();
        let columns = 0..rows.first().map_or(0, Vec::len);
        let table = columns.flat_map(|column| rows.iter().map(move |row| f64::from(row[column])));
        (table.collect(), rows.len())
    }

    /// Fits ln(1 + V) on `training`, and predicts V for each row of `held_out`.
    pub fn predict(
        self,
        training: &[Example],
        held_out: &[Example],
        progress: &dyn Progress,
    ) -> Result<Vec<Vec<f64>>> {
        progress.stage("Fitting a baseline", 0);
        let labels = training.iter().flat_map(|example| &example.labels);
        let labels = Vec::from_iter(labels.map(|&label| f64::from(log(label))));
        let mut trees = GradientBooster::default()
            .set_objective_type(ObjectiveType::SquaredLoss)
            .set_iterations(TREES)
            .set_learning_rate(LEARNING_RATE)
            .set_max_depth(MAX_DEPTH)
            .set_min_leaf_weight(MIN_LEAF_WEIGHT)
            .set_nbins(HISTOGRAM_BINS);
        let (table, rows) = self.table(training);
        let columns = table.len() / rows;
        trees
            .fit_unweighted(&Matrix::new(&table, rows, columns), &labels, None)
            .map_err(internal)?;
        let (table, rows) = self.table(held_out);
        let logs = trees.predict(&Matrix::new(&table, rows, columns), true);
        let mut lines = logs.into_iter().map(|log| log.exp_m1().max(1.0));
        Ok(held_out
            .iter()
            .map(|example| lines.by_ref().take(example.labels.len()).collect())
            .collect())
    }
}
