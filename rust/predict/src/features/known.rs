//! The theorems that precede a statement. Every feature is computed from these alone, so none can
//! see the statement's own proof, its users, or anything declared after it.

use interesting_project::Package;
use interesting_scoring::facts::{Flags, Role};
use interesting_scoring::library::{Library, ModuleId, Node};
use interesting_scoring::statements::stem;
use rustc_hash::FxHashMap;

use super::numeric::log;

/// The rarity of a constant that no known theorem mentions.
const MAX_RARITY: u32 = 30;

/// Statistics of ln(1 + V) over the known theorems that mention a constant.
#[derive(Clone, Copy, Default)]
pub struct CostStatistics {
    pub sum: f32,
    pub min: f32,
    pub max: f32,
    pub last: f32,
}

/// The theorems available at some position: those of the imports, and those above it in its file.
pub struct KnownTheorems<'a> {
    /// The library that holds the theorems.
    pub library: &'a Library<'a>,
    imported: Vec<bool>,
    /// The constants of the file that are known so far.
    file: std::ops::Range<Node>,
    /// The known theorems without `sorry`, those of the file last.
    pub(super) theorems: Vec<Node>,
    /// How many of `theorems` are in the file.
    pub(super) in_file: usize,
    /// How many of `theorems` are imported from outside Lean's own library.
    pub(crate) foreign: usize,
    /// For a theorem, how many known theorems cite it. For another constant, how many mention it.
    counts: Vec<u32>,
    costs: Vec<CostStatistics>,
    /// The mentioned constants, by the last component of their names.
    by_stem: FxHashMap<u64, Vec<Node>>,
}

impl<'a> KnownTheorems<'a> {
    /// The theorems of `modules`, a list that must include all that they import.
    pub fn imports(library: &'a Library<'a>, modules: &[ModuleId]) -> Self {
        let mut known = Self {
            library,
            imported: vec![false; library.module_count()],
            file: 0..0,
            theorems: Vec::new(),
            in_file: 0,
            foreign: 0,
            counts: vec![0; library.size()],
            costs: vec![CostStatistics::default(); library.size()],
            by_stem: FxHashMap::default(),
        };
        for &module in modules {
            known.imported[module as usize] = true;
            let before = known.theorems.len();
            library.nodes(module).for_each(|node| known.add(node));
            if library.package(module) != Package::Toolchain.id() {
                known.foreign += known.theorems.len() - before;
            }
        }
        known
    }

    /// The theorems known at the start of `module`, skipping the imports that `is_wanted` rejects.
    pub fn start_of(
        library: &'a Library<'a>,
        module: ModuleId,
        is_wanted: impl Fn(ModuleId) -> bool + Sync,
    ) -> Self {
        // The numbers of modules depend on the cache, and this order does not.
        let mut imports = library.closure_within(library.imports(module), is_wanted);
        imports.sort_unstable_by_key(|&module| library.path(module));
        let start = library.nodes(module).start;
        Self { file: start..start, ..Self::imports(library, &imports) }
    }

    /// Adds the file's theorems before `end`. It stops early at one that refers to `end` or beyond,
    /// as part of a `mutual` block does, or a twin, which precedes its original.
    pub fn read_to(&mut self, mut end: Node) {
        let library = self.library;
        for node in (self.file.end..end).rev() {
            let declaration = library.declaration(node);
            let origin = declaration.flags.has(Flags::TWIN).then_some(&declaration.origin);
            let own = library.nodes(library.module_of(node));
            if library.premises(node).iter().chain(origin).any(|n| (end..own.end).contains(n)) {
                end = node;
            }
        }
        let before = self.theorems.len();
        (self.file.end..end).for_each(|node| self.add(node));
        self.in_file += self.theorems.len() - before;
        self.file.end = end.max(self.file.end);
    }

    fn add(&mut self, node: Node) {
        let library = self.library;
        if !is_finished(library, node) {
            return;
        }
        self.theorems.push(node);
        library.premises(node).iter().for_each(|&premise| self.counts[premise as usize] += 1);
        let cost = log(library.stored_lengths(node).0);
        for &constant in library.mentions(node) {
            let (count, costs) =
                (&mut self.counts[constant as usize], &mut self.costs[constant as usize]);
            if *count == 0 {
                costs.min = cost;
                self.by_stem.entry(stem(library, constant)).or_default().push(constant);
            }
            *count += 1;
            let (min, max) = (costs.min.min(cost), costs.max.max(cost));
            *costs = CostStatistics { sum: costs.sum + cost, min, max, last: cost };
        }
    }

    /// Whether a proof at this position could cite `node`.
    pub fn has(&self, node: Node) -> bool {
        self.file.contains(&node) || self.imported[self.library.module_of(node) as usize]
    }

    /// How many theorems above this position `theorem` is, counted from 1, if it is in the file.
    pub(super) fn distance(&self, theorem: Node) -> Option<usize> {
        let own = &self.theorems[self.theorems.len() - self.in_file..];
        self.file.contains(&theorem).then(|| own.len() - own.partition_point(|&n| n < theorem))
    }

    /// How many known theorems cite the theorem `node`, or mention the constant `node`.
    pub(super) fn count(&self, node: Node) -> u32 {
        self.counts[node as usize]
    }

    pub(super) fn costs(&self, constant: Node) -> CostStatistics {
        self.costs[constant as usize]
    }

    /// The mean ln(1 + V) of the known theorems that mention `constant`, of which there must be one.
    pub(super) fn mean_cost(&self, constant: Node) -> f32 {
        self.costs(constant).sum / self.count(constant) as f32
    }

    /// The inverse document frequency of `constant`: `MAX_RARITY − ⌊2 · log₂(count + 1)⌋`, and at
    /// least 1.
    #[inline]
    pub(super) fn rarity(&self, constant: Node) -> u32 {
        MAX_RARITY.saturating_sub((u64::from(self.count(constant)) + 1).pow(2).ilog2()).max(1)
    }

    /// The constants whose names have the same last component as that of `constant`.
    pub(super) fn same_stem(&self, constant: Node) -> &[Node] {
        self.by_stem.get(&stem(self.library, constant)).map_or(&[], Vec::as_slice)
    }
}

/// Whether `node` is a theorem that does not depend on `sorry`, so that its V is that of a full
/// proof.
pub fn is_finished(library: &Library, node: Node) -> bool {
    let declaration = library.declaration(node);
    declaration.role == Role::THEOREM && !declaration.flags.has(Flags::SORRY)
}
