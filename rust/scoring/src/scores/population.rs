//! The distribution of I over a set of theorems: percentiles and the histogram.

use std::sync::Arc;

use rayon::prelude::*;

use super::derived::{stored_interestingness, theorems};
use crate::library::{Library, ModuleId, Selection};

/// The values of I among which a percentile is taken.
pub struct Population {
    /// Each part is sorted.
    parts: Vec<Arc<Vec<f64>>>,
}

impl Population {
    /// The population with these values.
    pub fn new(values: impl Iterator<Item = f64>) -> Self {
        let mut values: Vec<_> = values.collect();
        values.par_sort_unstable_by_key(|value| value.to_bits());
        Self { parts: vec![Arc::new(values)] }
    }

    /// This population and `other` together. No value is copied.
    pub fn with(&self, other: &Self) -> Self {
        Self { parts: [&self.parts[..], &other.parts].concat() }
    }

    /// The population of the theorems of `modules`, which are distinct, each scored with nothing
    /// given. Deprecated ones are included if `deprecated` is true.
    pub fn of_modules(library: &Library, modules: &[ModuleId], deprecated: bool) -> Self {
        let sorted_now = |modules: &[ModuleId]| {
            let theorems = theorems(library, modules, deprecated).into_iter();
            Self::new(theorems.map(|node| stored_interestingness(library, node)))
        };
        let Some((totals, Selection { covered, others })) =
            library.totals(modules).filter(|_| !deprecated)
        else {
            return sorted_now(modules);
        };
        let stored = totals.ranked.iter().filter(|theorem| covered[theorem.module as usize]);
        let mut values = Vec::with_capacity(totals.ranked.len());
        values.extend(stored.map(|theorem| theorem.interestingness()));
        Self { parts: vec![Arc::new(values)] }.with(&sorted_now(&others))
    }

    /// The number of theorems in the population.
    pub fn size(&self) -> usize {
        self.parts.iter().map(|part| part.len()).sum()
    }

    /// A value that at least `count` theorems reach, and few more, unless that is most of them.
    pub fn highest(&self, count: usize) -> Option<f64> {
        let of_part = |part: &Arc<Vec<f64>>| part.get(part.len().checked_sub(count)?).copied();
        self.parts.iter().filter_map(of_part).reduce(f64::max)
    }

    /// The share of the population whose I is lower than `interestingness`, from 0 to 100.
    pub fn percentile(&self, interestingness: f64) -> f64 {
        100.0 * self.count_below(interestingness) as f64 / self.size().max(1) as f64
    }

    fn count_below(&self, interestingness: f64) -> usize {
        self.parts.iter().map(|part| part.partition_point(|&other| other < interestingness)).sum()
    }

    /// How the values above 0 are spread, in bins of equal width on a logarithmic scale.
    pub fn histogram(&self) -> Vec<Bin> {
        let ends = self.parts.iter().flat_map(|part| {
            let positive = &part[part.partition_point(|&value| value <= 0.0)..];
            positive.first().into_iter().chain(positive.last()).copied()
        });
        let (Some(min), Some(max)) = (ends.clone().reduce(f64::min), ends.reduce(f64::max)) else {
            return Vec::new();
        };
        let edge = |step: i32| 10_f64.powf(f64::from(step) / BINS_PER_DECADE);
        // Starting two bins early makes the rounding of the logarithm irrelevant.
        let steps = (min.log10() * BINS_PER_DECADE) as i32 - 2..;
        let bins = steps.map(|step| (edge(step), edge(step + 1)));
        let bins = bins.skip_while(|bin| bin.1 <= min).take_while(|bin| bin.0 <= max);
        bins.map(|(from, to)| Bin {
            from,
            to,
            count: self.count_below(to) - self.count_below(from),
        })
        .collect()
    }
}

/// The histogram's bins for each factor of 10 in I.
const BINS_PER_DECADE: f64 = 10.0;

/// One bar of a histogram.
#[derive(Clone, Copy, Debug, serde::Serialize)]
pub struct Bin {
    /// The bin's lower bound on I, inclusive.
    pub from: f64,
    /// The bin's upper bound on I, exclusive.
    pub to: f64,
    /// The number of theorems in the bin.
    pub count: usize,
}
