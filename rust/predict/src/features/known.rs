//! The theorems that stand before a statement. Every feature is computed from these alone, so none
//! can see the statement's own proof, its users, or anything declared after it.

use interesting_scoring::facts::{Flags, Role};
use interesting_scoring::library::{Library, ModuleId, Node};
use interesting_scoring::statements::stem;
use rustc_hash::FxHashMap;

/// What the known theorems that mention a constant cost, as logarithms of V.
#[derive(Clone, Copy, Default)]
pub struct Costs {
    pub sum: f32,
    pub least: f32,
    pub most: f32,
    pub last: f32,
}

/// Some imports, and the start of a file.
pub struct KnownTheorems<'a> {
    /// The library that holds them.
    pub library: &'a Library<'a>,
    imported: Vec<bool>,
    /// The part of the file that is known.
    file: std::ops::Range<Node>,
    /// The finished theorems, those of the file last.
    pub(super) theorems: Vec<Node>,
    /// How many of them are the file's.
    pub(super) in_file: usize,
    /// For a theorem, how many of them cite it. For another constant, how many mention it.
    counts: Vec<u32>,
    costs: Vec<Costs>,
    by_stem: FxHashMap<u64, Vec<Node>>,
}

impl<'a> KnownTheorems<'a> {
    /// The theorems of `modules`, which must hold all that they import.
    pub fn imports(library: &'a Library<'a>, modules: &[ModuleId]) -> Self {
        let mut known = Self {
            library,
            imported: vec![false; library.module_count()],
            file: 0..0,
            theorems: Vec::new(),
            in_file: 0,
            counts: vec![0; library.size()],
            costs: vec![Costs::default(); library.size()],
            by_stem: FxHashMap::default(),
        };
        for &module in modules {
            known.imported[module as usize] = true;
            library.nodes(module).for_each(|node| known.learn(node));
        }
        known
    }

    /// What is known at the start of `module`, without the modules that are not `wanted`.
    pub fn start_of(
        library: &'a Library<'a>,
        module: ModuleId,
        wanted: impl Fn(ModuleId) -> bool + Sync,
    ) -> Self {
        // The numbers of modules depend on the cache, and this order does not.
        let mut imports = library.closure_within(library.imports(module), wanted);
        imports.sort_unstable_by_key(|&module| library.path(module));
        let start = library.nodes(module).start;
        Self { file: start..start, ..Self::imports(library, &imports) }
    }

    /// Reads the file up to `end`. What refers to `end` or beyond stays unknown, as does all after
    /// it: the rest of a `mutual` block, and a twin, which stands above its original.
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
        (self.file.end..end).for_each(|node| self.learn(node));
        self.in_file += self.theorems.len() - before;
        self.file.end = end.max(self.file.end);
    }

    fn learn(&mut self, node: Node) {
        let library = self.library;
        if !is_finished(library, node) {
            return;
        }
        self.theorems.push(node);
        library.premises(node).iter().for_each(|&premise| self.counts[premise as usize] += 1);
        let cost = super::log(library.stored_lengths(node).0);
        for &constant in library.mentions(node) {
            let (count, costs) =
                (&mut self.counts[constant as usize], &mut self.costs[constant as usize]);
            if *count == 0 {
                costs.least = cost;
                self.by_stem.entry(stem(library, constant)).or_default().push(constant);
            }
            *count += 1;
            let (least, most) = (costs.least.min(cost), costs.most.max(cost));
            *costs = Costs { sum: costs.sum + cost, least, most, last: cost };
        }
    }

    /// Whether a proof here could rest on `node`.
    pub fn has(&self, node: Node) -> bool {
        self.file.contains(&node) || self.imported[self.library.module_of(node) as usize]
    }

    /// How many of the file's theorems stand from `theorem` on, if it is one of them.
    pub(super) fn distance(&self, theorem: Node) -> Option<usize> {
        let own = &self.theorems[self.theorems.len() - self.in_file..];
        self.file.contains(&theorem).then(|| own.len() - own.partition_point(|&n| n < theorem))
    }

    pub(super) fn count(&self, node: Node) -> u32 {
        self.counts[node as usize]
    }

    pub(super) fn costs(&self, constant: Node) -> Costs {
        self.costs[constant as usize]
    }

    /// How much it says of a statement that it mentions `constant`: its surprise, in half bits.
    #[inline]
    pub(super) fn rarity(&self, constant: Node) -> u32 {
        30_u32.saturating_sub((u64::from(self.count(constant)) + 1).pow(2).ilog2()).max(1)
    }

    /// The constants that differ from `constant` by their namespace at most.
    pub(super) fn namesakes(&self, constant: Node) -> &[Node] {
        self.by_stem.get(&stem(self.library, constant)).map_or(&[], Vec::as_slice)
    }
}

/// Whether `node` is a theorem whose V is that of a whole proof.
pub fn is_finished(library: &Library, node: Node) -> bool {
    let declaration = library.declaration(node);
    declaration.role == Role::THEOREM && !declaration.flags.has(Flags::SORRY)
}
