//! The baselines: boosted trees on three nested sets of features, which need not be monotone in the
//! premises, and trees that must be, as the model is.

use interesting_base::progress::Progress;
use interesting_predict::features::{
    COST_INDEX, COUNT_FEATURES, Case, Premise, PremiseSet, SIMILARITY_INDEX, log,
};
use interesting_scoring::facts::text_key;
use rayon::prelude::*;

use super::boosting::Boosting;
use crate::dataset::Example;
use crate::error::Result;

/// The number of hash buckets in which the components of a statement's names are counted.
const BUCKETS: usize = 96;

/// How many of the most similar theorems have their V as a feature.
const NEAREST: usize = 5;

/// How many features of [`Baseline::Monotone`], at the start, cannot rise when a premise is added.
const FALLING_FEATURES: usize = NEAREST + 9;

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
    /// The library features, with trees in which no premise raises a prediction. The means over
    /// the premises are left out, since those can move either way.
    Monotone,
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
    /// Every baseline.
    pub const ALL: [Self; 4] = [Self::Counts, Self::Text, Self::Library, Self::Monotone];

    /// The baseline's name in the output.
    pub fn name(self) -> &'static str {
        ["counts and lengths", "text features", "library features", "monotone trees"][self as usize]
    }

    fn features(self, Case { target, premises, .. }: &Case, row: &PremiseSet) -> Vec<f32> {
        let given = premises.iter().zip(&row.given).filter(|pair| *pair.1);
        let given = Vec::from_iter(given.map(|pair| pair.0));
        // What cannot rise when a premise is added, what does not depend on them, and the rest.
        let (mut falling, mut fixed, mut free) = (vec![-(given.len() as f32)], vec![], vec![]);
        let mut add_over_premises = |of: &dyn Fn(&Premise) -> f32| {
            let [max, mean] = max_and_mean(given.iter().map(|premise| of(premise)));
            falling.push(-max);
            free.push(mean);
        };
        fixed.extend(&target.summary[..COUNT_FEATURES]);
        fixed.push(target.text.len() as f32);
        add_over_premises(&|premise| premise.text.len() as f32);
        if self >= Self::Text {
            let mut buckets = [0.0; BUCKETS];
            words(&target.text).for_each(|word| buckets[text_key(word) as usize % BUCKETS] += 1.0);
            fixed.extend(buckets);
            let target_names = Vec::from_iter(target.text.split(' '));
            let shared = |p: &Premise| {
                p.text.split(' ').filter(|name| target_names.contains(name)).count() as f32
            };
            add_over_premises(&|premise| shared(premise) / target_names.len() as f32);
            add_over_premises(&|premise| shared(premise) / premise.text.split(' ').count() as f32);
        }
        if self >= Self::Library {
            add_over_premises(&|premise| premise.features[COST_INDEX]);
            add_over_premises(&|premise| premise.features[SIMILARITY_INDEX]);
            fixed.extend(&target.summary[COUNT_FEATURES..]);
            let nearest = target.neighbours[..NEAREST].iter();
            fixed.extend(nearest.flat_map(|one| [one[SIMILARITY_INDEX], one[COST_INDEX]]));
            falling.extend(&row.remaining[..NEAREST]);
            falling.extend(max_and_mean(row.remaining.into_iter()));
            falling.push(-row.covered);
        }
        if self == Self::Monotone {
            free.clear();
        }
        [falling, fixed, free].concat()
    }

    /// Fits ln(1 + V) on `training`, and predicts V for each row of `held_out`.
    pub fn predict(
        self,
        training: &[Example],
        held_out: &[Example],
        progress: &dyn Progress,
    ) -> Result<Vec<Vec<f64>>> {
        progress.stage("Fitting a baseline", 0);
        let rows_of = |Example { case, .. }: &Example| {
            Vec::from_iter(case.premise_sets.iter().map(|row| self.features(case, row)))
        };
        let features: Vec<_> = training.par_iter().flat_map_iter(rows_of).collect();
        let labels = training.iter().flat_map(|example| &example.labels);
        let rows = features.iter().zip(labels).map(|(row, &label)| (&row[..], log(label).into()));
        let increasing = if self == Self::Monotone { FALLING_FEATURES } else { 0 };
        let boosting = Boosting {
            trees: 300,
            learning_rate: 0.08,
            max_depth: 7,
            increasing,
            max_pull: f64::INFINITY,
        };
        let forest = boosting.fit(&Vec::from_iter(rows), progress)?;
        let lines = |row: &Vec<f32>| forest.value(row).exp_m1().max(1.0);
        Ok(held_out
            .par_iter()
            .map(|example| rows_of(example).iter().map(lines).collect())
            .collect())
    }
}
