//! The theorems that precede a statement. Every feature is computed from these alone, so none can
//! see the statement's own proof, its users, or anything declared after it.

use interesting_scoring::facts::Flags;
use interesting_scoring::library::{Library, ModuleId, Node};
use interesting_scoring::statements::stem;

use super::tally::{CostStatistics, Tally};

/// The rarity of a constant that no known theorem mentions.
const MAX_RARITY: u32 = 30;

/// The theorems available at some position: those of the imports, and those above it in its file.
pub struct KnownTheorems<'a> {
    /// The library that holds the theorems.
    pub library: &'a Library<'a>,
    tally: Tally,
    /// The constants of the file that are known so far.
    file: std::ops::Range<Node>,
    /// How many of the theorems are in the file.
    pub(super) in_file: usize,
}

impl<'a> KnownTheorems<'a> {
    /// The theorems of `modules`, a list that must include all that they import.
    pub fn imports(library: &'a Library<'a>, modules: &[ModuleId]) -> Self {
        Self { library, tally: Tally::in_order(library, modules), file: 0..0, in_file: 0 }
    }

    /// The theorems known at the start of `module`, skipping the imports that `is_wanted` rejects.
    pub fn start_of(
        library: &'a Library<'a>,
        module: ModuleId,
        is_wanted: impl Fn(ModuleId) -> bool + Sync,
    ) -> Self {
        let imports = library.closure_within(library.imports(module), is_wanted);
        Self::after(library, module, Tally::by_name(library, &imports))
    }

    /// The theorems known at the start of `module`, whose imports have this `tally`.
    pub fn after(library: &'a Library<'a>, module: ModuleId, mut tally: Tally) -> Self {
        tally.grow_to(library);
        let start = library.nodes(module).start;
        Self { library, tally, file: start..start, in_file: 0 }
    }

    /// The known theorems without `sorry`, those of the file last.
    pub(super) fn theorems(&self) -> &[Node] {
        &self.tally.theorems
    }

    /// How many of the theorems are imported from outside Lean's own library.
    pub(crate) fn foreign(&self) -> usize {
        self.tally.foreign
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
        let before = self.theorems().len();
        (self.file.end..end).for_each(|node| self.tally.add(library, node));
        self.in_file += self.theorems().len() - before;
        self.file.end = end.max(self.file.end);
    }

    /// Whether a proof at this position could cite `node`.
    pub fn has(&self, node: Node) -> bool {
        self.file.contains(&node) || self.tally.imported[self.library.module_of(node) as usize]
    }

    /// How many theorems above this position `theorem` is, counted from 1, if it is in the file.
    pub(super) fn distance(&self, theorem: Node) -> Option<usize> {
        let own = &self.theorems()[self.theorems().len() - self.in_file..];
        self.file.contains(&theorem).then(|| own.len() - own.partition_point(|&n| n < theorem))
    }

    /// How many known theorems cite the theorem `node`, or mention the constant `node`.
    pub(super) fn count(&self, node: Node) -> u32 {
        self.tally.counts[node as usize]
    }

    pub(super) fn costs(&self, constant: Node) -> CostStatistics {
        self.tally.costs(constant)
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
        self.tally.by_stem.get(&stem(self.library, constant)).map_or(&[], Vec::as_slice)
    }
}
