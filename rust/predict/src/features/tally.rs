//! Counts over a list of theorems: what they cite and mention, and what they cost.

use interesting_project::Package;
use interesting_scoring::facts::{Flags, Role};
use interesting_scoring::library::{Library, ModuleId, Node};
use interesting_scoring::statements::stem;
use rustc_hash::FxHashMap;

use super::numeric::log;

/// Statistics of ln(1 + V) over the theorems that mention a constant.
#[derive(Clone, Copy, Default)]
pub struct CostStatistics {
    pub sum: f32,
    pub min: f32,
    pub max: f32,
    pub last: f32,
}

/// The finished theorems of some modules, counted. That takes a pass over them, so an editor keeps
/// the tally of a file's imports.
#[derive(Clone, Default)]
pub struct Tally {
    /// For each module, whether all of it is counted.
    pub(super) imported: Vec<bool>,
    /// The theorems, in the order in which they were added.
    pub(super) theorems: Vec<Node>,
    /// How many of `theorems` are imported from outside Lean's own library.
    pub(super) foreign: usize,
    /// For a theorem, how many of `theorems` cite it. For another constant, how many mention it.
    pub(super) counts: Vec<u32>,
    /// For each constant, the index in `costs`, counted from 1, or 0 if no theorem mentions it.
    cost_numbers: Vec<u32>,
    costs: Vec<CostStatistics>,
    /// The mentioned constants, by the last component of their names.
    pub(super) by_stem: FxHashMap<u64, Vec<Node>>,
}

impl Tally {
    /// Counts `modules` in the order of their names, which unlike their numbers no cache affects.
    pub fn by_name(library: &Library, modules: &[ModuleId]) -> Self {
        let mut modules = modules.to_vec();
        modules.sort_unstable_by_key(|&module| library.path(module));
        Self::in_order(library, &modules)
    }

    pub(super) fn in_order(library: &Library, modules: &[ModuleId]) -> Self {
        let mut tally = Self::default();
        tally.grow_to(library);
        for &module in modules {
            tally.imported[module as usize] = true;
            let before = tally.theorems.len();
            library.nodes(module).for_each(|node| tally.add(library, node));
            if library.package(module) != Package::Toolchain.id() {
                tally.foreign += tally.theorems.len() - before;
            }
        }
        tally
    }

    /// Makes room for the constants of `library`, which extends the one that was counted.
    pub(super) fn grow_to(&mut self, library: &Library) {
        self.imported.resize(library.module_count(), false);
        self.counts.resize(library.size(), 0);
        self.cost_numbers.resize(library.size(), 0);
    }

    /// Counts `node`, if it is a finished theorem.
    pub(super) fn add(&mut self, library: &Library, node: Node) {
        if !is_finished(library, node) {
            return;
        }
        self.theorems.push(node);
        library.premises(node).iter().for_each(|&premise| self.counts[premise as usize] += 1);
        let cost = log(library.stored_lengths(node).0);
        for &constant in library.mentions(node) {
            let number = &mut self.cost_numbers[constant as usize];
            if *number == 0 {
                self.costs.push(CostStatistics { min: cost, ..CostStatistics::default() });
                *number = self.costs.len() as u32;
                self.by_stem.entry(stem(library, constant)).or_default().push(constant);
            }
            self.counts[constant as usize] += 1;
            let costs = &mut self.costs[*number as usize - 1];
            let (min, max) = (costs.min.min(cost), costs.max.max(cost));
            *costs = CostStatistics { sum: costs.sum + cost, min, max, last: cost };
        }
    }

    pub(super) fn costs(&self, constant: Node) -> CostStatistics {
        let index = self.cost_numbers[constant as usize].checked_sub(1);
        index.map(|index| self.costs[index as usize]).unwrap_or_default()
    }
}

/// Whether `node` is a theorem that does not depend on `sorry`, so that its V is that of a full
/// proof.
pub fn is_finished(library: &Library, node: Node) -> bool {
    let declaration = library.declaration(node);
    declaration.role == Role::THEOREM && !declaration.flags.has(Flags::SORRY)
}
