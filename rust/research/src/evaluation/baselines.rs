//! Boosted trees on more and more of what the model reads. They obey no law, and so may draw
//! conclusions from what is given that the model may not.

use forust_ml::objective::ObjectiveType;
use forust_ml::{GradientBooster, Matrix};
use interesting_base::error::internal;
use interesting_base::progress::Progress;
use interesting_predict::features::{COST, COUNTS, Case, Premise, Row, SIMILARITY, log};
use interesting_scoring::facts::text_key;
use rayon::prelude::*;

use crate::dataset::Example;
use crate::error::Result;

/// The components of names are counted in this many buckets.
const BUCKETS: usize = 96;

/// How many of the most similar theorems give their costs.
const NEAREST: usize = 5;

/// What the trees may read.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Baseline {
    /// The sizes of the statement and the premises, and their number.
    Counts,
    /// Those, the words of the statement, and how many of them the premises share.
    Text,
    /// Those, what the nearest theorems cost with and without the premises, and what these cost.
    Library,
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split([' ', '.'])
}

/// The largest and the mean of `values`.
fn spread(values: impl Iterator<Item = f32>) -> [f32; 2] {
    let (most, sum, count) =
        values.fold((0.0_f32, 0.0, 0.0_f32), |a, v| (a.0.max(v), a.1 + v, a.2 + 1.0));
    [most, sum / count.max(1.0)]
}

impl Baseline {
    /// All three.
    pub const ALL: [Self; 3] = [Self::Counts, Self::Text, Self::Library];

    /// Its name in the output.
    pub fn name(self) -> &'static str {
        ["counts and lengths", "text features", "library features"][self as usize]
    }

    fn features(self, Case { outlook, premises, .. }: &Case, row: &Row) -> Vec<f32> {
        let given = premises.iter().zip(&row.given).filter(|pair| *pair.1);
        let given = Vec::from_iter(given.map(|pair| pair.0));
        let over = |of: &dyn Fn(&Premise) -> f32| spread(given.iter().map(|premise| of(premise)));
        let mut features = outlook.summary[..COUNTS].to_vec();
        features.extend([given.len() as f32, outlook.text.len() as f32]);
        features.extend(over(&|premise| premise.text.len() as f32));
        if self >= Self::Text {
            let mut buckets = [0.0; BUCKETS];
            words(&outlook.text).for_each(|word| buckets[text_key(word) as usize % BUCKETS] += 1.0);
            features.extend(buckets);
            let own = Vec::from_iter(outlook.text.split(' '));
            let shared =
                |p: &Premise| p.text.split(' ').filter(|name| own.contains(name)).count() as f32;
            features.extend(over(&|premise| shared(premise) / own.len() as f32));
            features
                .extend(over(&|premise| shared(premise) / premise.text.split(' ').count() as f32));
        }
        if self >= Self::Library {
            features.extend(&outlook.summary[COUNTS..]);
            for (neighbour, remaining) in outlook.neighbours.iter().zip(row.remaining).take(NEAREST)
            {
                features.extend([neighbour[SIMILARITY], neighbour[COST], remaining]);
            }
            features.extend(spread(row.remaining.into_iter()).into_iter().chain([row.covered]));
            features
                .extend([COST, SIMILARITY].into_iter().flat_map(|at| over(&|p| p.features[at])));
        }
        features
    }

    /// The features of each row of `examples`, a column at a time, and the number of rows.
    fn table(self, examples: &[Example]) -> (Vec<f64>, usize) {
        let rows = examples.par_iter().flat_map_iter(|Example { case, .. }| {
            case.rows.iter().map(move |row| self.features(case, row))
        });
        let rows: Vec<_> = rows.collect();
        let columns = 0..rows.first().map_or(0, Vec::len);
        let table = columns.flat_map(|column| rows.iter().map(move |row| f64::from(row[column])));
        (table.collect(), rows.len())
    }

    /// Fits ln(1 + V) on `known`, and predicts each row of `asked`.
    pub fn predict(
        self,
        known: &[Example],
        asked: &[Example],
        progress: &dyn Progress,
    ) -> Result<Vec<Vec<f64>>> {
        progress.stage("Fitting a baseline", 0);
        let labels = known.iter().flat_map(|example| &example.labels);
        let labels = Vec::from_iter(labels.map(|&label| f64::from(log(label))));
        let mut trees = GradientBooster::default()
            .set_objective_type(ObjectiveType::SquaredLoss)
            .set_iterations(300)
            .set_learning_rate(0.08)
            .set_max_depth(7)
            .set_min_leaf_weight(20.0)
            .set_nbins(64);
        let (table, rows) = self.table(known);
        let columns = table.len() / rows;
        trees
            .fit_unweighted(&Matrix::new(&table, rows, columns), &labels, None)
            .map_err(internal)?;
        let (table, rows) = self.table(asked);
        let logs = trees.predict(&Matrix::new(&table, rows, columns), true);
        let mut lines = logs.into_iter().map(|log| log.exp_m1().max(1.0));
        Ok(asked
            .iter()
            .map(|example| lines.by_ref().take(example.labels.len()).collect())
            .collect())
    }
}
