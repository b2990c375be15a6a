//! Fits boosted regression trees on histograms. The libraries that do this in Rust keep to monotone
//! constraints only roughly, and a prediction must keep to them exactly.

use interesting_base::progress::Progress;
use interesting_predict::correction::{Forest, Split};
use rayon::prelude::*;

use crate::error::Result;

/// The least number of rows in a leaf.
const MIN_LEAF_ROWS: f64 = 20.0;

/// Into how many ranges each input is cut, at its quantiles.
const BINS: usize = 64;

/// How many rows one parallel task adds to a histogram.
const ROWS_PER_TASK: usize = 1 << 13;

/// The first of this many parts of the trees fits whole errors, so that the rest start near them.
const WARM_UP_PARTS: usize = 6;

/// The hyperparameters of boosting.
#[derive(Clone, Copy)]
pub struct Boosting {
    /// The number of trees.
    pub trees: usize,
    /// The factor of each tree's values.
    pub learning_rate: f64,
    /// The greatest depth of a tree.
    pub max_depth: usize,
    /// The trees are increasing in this many inputs, at the start.
    pub increasing: usize,
    /// A larger error pulls no harder than this, as in Huber's loss. Infinity gives the squared error.
    pub max_pull: f64,
}

/// The sum of the errors of some rows, and their number.
type Total = [f64; 2];

/// For each input, the total of each bin.
type Histogram = Vec<[Total; BINS]>;

/// The least and the greatest value that the leaves under a node may have.
type Bounds = [f64; 2];

fn combine(into: &mut Histogram, other: &Histogram, sign: f64) {
    let others = other.as_flattened().as_flattened();
    let pairs = into.as_flattened_mut().as_flattened_mut().iter_mut().zip(others);
    pairs.for_each(|(value, other)| *value += sign * other);
}

/// The best value within `bounds` for rows with this total, and by how much it lowers their loss.
fn leaf([sum, rows]: Total, [low, high]: Bounds) -> (f64, f64) {
    let value = (sum / (rows + 1.0)).clamp(low, high);
    (value, value * (2.0 * sum - value * (rows + 1.0)))
}

/// Grows trees on rows whose inputs are replaced by the numbers of their bins.
struct Grower {
    boosting: Boosting,
    /// For each input, the least value of each bin after the first.
    thresholds: Vec<Vec<f32>>,
    /// The bins of each row, one row after another.
    bins: Vec<u8>,
    /// Each row's label, less what the trees so far predict.
    errors: Vec<f64>,
    /// The limit on the errors that the current tree sees.
    max_pull: f64,
}

impl Grower {
    fn bins_of(&self, row: u32) -> &[u8] {
        &self.bins[row as usize * self.thresholds.len()..][..self.thresholds.len()]
    }

    fn histogram(&self, rows: &[u32]) -> Histogram {
        let empty = || vec![[Total::default(); BINS]; self.thresholds.len()];
        let parts = rows.par_chunks(ROWS_PER_TASK).map(|rows| {
            let mut part = empty();
            for &row in rows {
                let error = self.errors[row as usize].clamp(-self.max_pull, self.max_pull);
                for (totals, &bin) in part.iter_mut().zip(self.bins_of(row)) {
                    let [sum, count] = &mut totals[usize::from(bin) % BINS];
                    (*sum, *count) = (*sum + error, *count + 1.0);
                }
            }
            part
        });
        // The parts are added in order, so that the rounding is the same in each run.
        let mut parts = parts.collect::<Vec<_>>().into_iter();
        let mut all = parts.next().unwrap_or_else(empty);
        parts.for_each(|part| combine(&mut all, &part, 1.0));
        all
    }

    /// The best split, if one lowers the loss: its input, its last bin below, and its sides' values.
    fn best_split(
        &self,
        histogram: &Histogram,
        total: Total,
        bounds: Bounds,
    ) -> Option<(usize, usize, [f64; 2])> {
        let (mut best, mut best_gain) = (None, leaf(total, bounds).1);
        for (input, totals) in histogram.iter().enumerate() {
            let mut below = Total::default();
            for (bin, [sum, rows]) in totals[..self.thresholds[input].len()].iter().enumerate() {
                below = [below[0] + sum, below[1] + rows];
                let others = [total[0] - below[0], total[1] - below[1]];
                let [(low, low_gain), (high, high_gain)] = [below, others].map(|t| leaf(t, bounds));
                if low_gain + high_gain > best_gain
                    && below[1].min(others[1]) >= MIN_LEAF_ROWS
                    && (input >= self.boosting.increasing || low <= high)
                {
                    (best, best_gain) = (Some((input, bin, [low, high])), low_gain + high_gain);
                }
            }
        }
        best
    }

    /// The tree for `rows`, which have this `histogram`. Its values are taken off their errors.
    fn grow(
        &mut self,
        rows: &[u32],
        mut histogram: Histogram,
        bounds: Bounds,
        depth: usize,
    ) -> Split {
        let total = histogram[0].iter().fold([0.0; 2], |a, b| [a[0] + b[0], a[1] + b[1]]);
        let may_split = depth < self.boosting.max_depth;
        let split = may_split.then(|| self.best_split(&histogram, total, bounds)).flatten();
        let Some((input, bin, [low, high])) = split else {
            let value = self.boosting.learning_rate * leaf(total, bounds).0;
            rows.iter().for_each(|&row| self.errors[row as usize] -= value);
            return Split::Leaf(value as f32);
        };
        let (below, others): (Vec<u32>, Vec<u32>) =
            rows.iter().partition(|&&row| usize::from(self.bins_of(row)[input]) <= bin);
        // Only the smaller side is counted. The other is what remains.
        let is_below_smaller = below.len() < others.len();
        let mut first = self.histogram(if is_below_smaller { &below } else { &others });
        combine(&mut histogram, &first, -1.0);
        if !is_below_smaller {
            std::mem::swap(&mut first, &mut histogram);
        }
        let [mut lower, mut upper] = [bounds; 2];
        if input < self.boosting.increasing {
            [lower[1], upper[0]] = [low.midpoint(high); 2];
        }
        let below = self.grow(&below, first, lower, depth + 1);
        let others = self.grow(&others, histogram, upper, depth + 1);
        Split::Branch(input as u16, self.thresholds[input][bin], below.into(), others.into())
    }
}

impl Boosting {
    /// The trees with the least loss on `rows`, each with its inputs and its label.
    pub fn fit(self, rows: &[(&[f32], f64)], progress: &dyn Progress) -> Result<Forest> {
        let Some((first, _)) = rows.first() else { return Ok(Forest::default()) };
        let cuts = |input: usize| {
            let mut values = Vec::from_iter(rows.iter().map(|row| row.0[input]));
            values.sort_unstable_by(f32::total_cmp);
            // The greatest value has a bin of its own, so that a rare flag can be split on.
            let mut cuts =
                Vec::from_iter((1..BINS).map(|bin| values[bin * (values.len() - 1) / (BINS - 1)]));
            cuts.dedup();
            cuts
        };
        let thresholds: Vec<_> = (0..first.len()).into_par_iter().map(cuts).collect();
        let bins = rows.par_iter().flat_map_iter(|(inputs, _)| {
            let bin = |(value, cuts): (&f32, &Vec<f32>)| cuts.partition_point(|cut| cut <= value);
            inputs.iter().zip(&thresholds).map(move |pair| bin(pair) as u8)
        });
        let mean = rows.iter().map(|row| row.1).sum::<f64>() / rows.len() as f64;
        let (bins, errors) = (bins.collect(), rows.iter().map(|row| row.1 - mean).collect());
        let mut grower =
            Grower { boosting: self, thresholds, bins, errors, max_pull: f64::INFINITY };
        let (all, mut trees) =
            (Vec::from_iter(0..rows.len() as u32), vec![Split::Leaf(mean as f32)]);
        for number in 0..self.trees {
            progress.check_cancelled()?;
            if number * WARM_UP_PARTS >= self.trees {
                grower.max_pull = self.max_pull;
            }
            trees.push(grower.grow(&all, grower.histogram(&all), [f64::MIN, f64::MAX], 0));
        }
        Ok(Forest(trees))
    }
}
