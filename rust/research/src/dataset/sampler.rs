//! Splits a library's theorems into training, validation and test parts, and samples their groups.

use fastrand::Rng;
use interesting_base::progress::Progress;
use interesting_scoring::library::{Library, ModuleId, Node};
use interesting_scoring::scores;
use rayon::prelude::*;
use serde::Serialize;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::definitions::definitions;
use super::labels::is_target;
use super::walks::{self, Group, GroupRow};
use crate::error::Result;

/// Names are hashed into this many buckets. Two are for testing, and one is for validation.
const SPLIT_BUCKETS: u64 = 20;

/// The paper leaves out groups with more text than this.
const MAX_CHARACTERS: u32 = 60_000;

/// The unit of the split, whose groups all go to the same part.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Unit {
    /// All groups of a root theorem.
    Theorem,
    /// All groups of a module's theorems.
    Module,
}

/// A part of the split. The order is `Train < Validation < Test`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Split {
    /// For fitting the model.
    Train,
    /// For choosing the model, and calibrating its interval.
    Validation,
    /// Only for reporting.
    Test,
}

/// Splits and samples a library's theorems. Each random choice is derived from the seed and a name,
/// so it does not depend on which other modules are loaded.
#[derive(Clone, Copy)]
pub struct Sampler<'a> {
    /// The library whose theorems are sampled.
    pub library: &'a Library<'a>,
    /// The seed of the split and of the walks.
    pub seed: u64,
}

impl Sampler<'_> {
    /// A hash of `name` and the seed. Each `purpose` gives an independent one.
    pub(super) fn hash(&self, purpose: &str, name: &str) -> u64 {
        xxh3_64_with_seed(format!("{purpose} {name}").as_bytes(), self.seed)
    }

    /// The random number generator for one `purpose` and one `theorem`.
    pub(super) fn rng(&self, purpose: &str, theorem: Node) -> Rng {
        Rng::with_seed(self.hash(purpose, self.library.full_name(theorem)))
    }

    fn unit_hash(&self, unit: Unit, theorem: Node) -> u64 {
        match unit {
            Unit::Theorem => self.hash("theorem", self.library.full_name(theorem)),
            Unit::Module => self.hash("module", self.library.path(self.library.module_of(theorem))),
        }
    }

    /// For each of `theorems`, one of `count` folds of about equal size. A unit stays in one fold.
    pub fn folds(
        &self,
        unit: Unit,
        theorems: impl Iterator<Item = Node>,
        count: usize,
    ) -> Vec<usize> {
        let units = Vec::from_iter(theorems.map(|theorem| self.unit_hash(unit, theorem)));
        let mut sorted = units.clone();
        sorted.sort_unstable();
        let fold = |unit: &u64| sorted.partition_point(|other| other < unit) * count / sorted.len();
        units.iter().map(fold).collect()
    }

    /// The part that `theorem` is in: 10% of the units are for testing, and 5% for validation.
    pub fn split(&self, unit: Unit, theorem: Node) -> Split {
        match self.unit_hash(unit, theorem) % SPLIT_BUCKETS {
            0 | 1 => Split::Test,
            2 => Split::Validation,
            _ => Split::Train,
        }
    }

    /// The theorems of `modules` that can be the target of an example, shuffled.
    pub fn targets(&self, modules: &[ModuleId]) -> Vec<Node> {
        let mut targets = scores::theorems(self.library, modules, true);
        targets.retain(|&node| is_target(self.library, node));
        targets.par_sort_by_cached_key(|&node| self.hash("order", self.library.full_name(node)));
        targets
    }

    /// At most `max_groups` evenly spaced groups of `roots`, in the order of the roots.
    pub fn groups(
        &self,
        roots: &[Node],
        max_groups: usize,
        progress: &dyn Progress,
    ) -> Result<Vec<Group>> {
        progress.stage("Expanding premises", roots.len());
        let of_root = |&root: &Node| {
            progress.check_cancelled()?;
            progress.step();
            let mut groups = walks::groups(self.library, root, &mut self.rng("walks", root));
            groups.retain(|group| self.longest_row_length(group) <= MAX_CHARACTERS);
            Ok(groups)
        };
        let all: Vec<_> = roots.par_iter().map(of_root).collect::<Result<_>>()?;
        let total: usize = all.iter().map(Vec::len).sum();
        let kept_of_first = |count: usize| count * max_groups.min(total) / total;
        let kept = all
            .into_iter()
            .flatten()
            .zip(0..)
            .filter(|(_, n)| kept_of_first(n + 1) > kept_of_first(*n));
        Ok(kept.map(|(group, _)| group).collect())
    }

    /// The number of characters in the longest row of `group`, which is `remaining_keep`.
    fn longest_row_length(&self, group: &Group) -> u32 {
        let [_, GroupRow { target: root, premises }, ..] = group.rows(self.library);
        let definitions = definitions(self.library, root, &premises);
        let all = premises.iter().chain(&definitions).chain([&root]);
        all.map(|&node| self.library.declaration(node).statement_length).sum()
    }
}
