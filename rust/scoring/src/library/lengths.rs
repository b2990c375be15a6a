//! V(T | P) and L(T | P): each is a sum over what T reaches in a graph. I is their ratio.

use interesting_base::progress::Progress;

use crate::error::Result;
use crate::facts::Role;
use crate::graph::{self, Graph};
use crate::library::{Library, Node};

/// I = 100 · V / L.
pub fn interestingness(proof_lines: impl Into<f64>, description_length: u32) -> f64 {
    100.0 * proof_lines.into() / f64::from(description_length.max(1))
}

/// P in V(T | P) and L(T | P): the theorems that cost nothing, and the definitions that they
/// mention.
#[derive(Default)]
pub struct Given {
    /// For each constant, whether it costs nothing. Empty when nothing is given.
    free: Vec<bool>,
}

impl Given {
    /// Takes `nodes` as given. A definition among them is known vocabulary.
    pub fn new(library: &Library, nodes: &[Node]) -> Self {
        if nodes.is_empty() {
            return Self::default();
        }
        let mut free = vec![false; library.size()];
        let nothing = Self::default();
        for (node, _) in graph::walk(&VocabularyGraph { library, given: &nothing }, nodes) {
            free[library.original(node) as usize] = true;
        }
        Self { free }
    }

    /// Takes `theorems` as given, but not their vocabulary. That is enough for V.
    pub fn for_proofs(library: &Library, theorems: &[Node]) -> Self {
        let mut free = vec![false; library.size()];
        theorems.iter().for_each(|&node| free[library.original(node) as usize] = true);
        Self { free }
    }

    /// Whether nothing is given.
    pub fn is_empty(&self) -> bool {
        self.free.is_empty()
    }

    /// Whether `node` costs nothing.
    pub fn contains(&self, node: Node) -> bool {
        self.free.get(node as usize).is_some_and(|&free| free)
    }
}

/// The graph that V sums over. A theorem's weight is its own lines, and its edges lead to its
/// premises.
pub struct Proofs<'l> {
    /// The library that holds the theorems.
    pub library: &'l Library<'l>,
    /// The theorems that traversals skip.
    pub given: &'l Given,
}

impl Graph for Proofs<'_> {
    fn size(&self) -> usize {
        self.library.size()
    }

    fn edges(&self, node: Node) -> &[Node] {
        self.library.premises(node)
    }

    fn weight(&self, node: Node) -> Option<u32> {
        let declaration = self.library.declaration(node);
        let own_lines = if declaration.role == Role::THEOREM { declaration.own_lines } else { 0 };
        (!self.given.contains(node)).then_some(own_lines)
    }
}

/// The graph that L sums over. A constant's weight is its S, and its edges lead to what it
/// mentions. No edge leads to a theorem.
pub(crate) struct VocabularyGraph<'l> {
    pub library: &'l Library<'l>,
    pub given: &'l Given,
}

impl Graph for VocabularyGraph<'_> {
    fn size(&self) -> usize {
        self.library.size()
    }

    fn edges(&self, node: Node) -> &[Node] {
        self.library.mentions(node)
    }

    fn weight(&self, node: Node) -> Option<u32> {
        let declaration = self.library.declaration(node);
        let known = declaration.role.is_vocabulary() && self.given.contains(node);
        (!known).then_some(declaration.statement_length)
    }
}

/// V(T | P) for each T of `theorems`.
pub fn proof_lines(
    library: &Library,
    given: &Given,
    theorems: &[Node],
    progress: &dyn Progress,
) -> Result<Vec<u32>> {
    graph::reach_sums(&Proofs { library, given }, theorems, progress)
}

/// V of all `theorems` together. A premise that several of them share counts once.
pub fn joint_proof_lines(library: &Library, given: &Given, theorems: &[Node]) -> u32 {
    graph::joint_sum(&Proofs { library, given }, theorems)
}

/// V(T | P ∖ {T}): what the proof of `theorem` costs, even if the theorem is given.
pub fn proof_lines_to_reprove(library: &Library, given: &Given, theorem: Node) -> u32 {
    let proofs = Proofs { library, given };
    let below = graph::walk(&proofs, library.premises(theorem)).into_iter();
    let below = below.filter(|step| step.0 != theorem).filter_map(|step| proofs.weight(step.0));
    library.declaration(theorem).own_lines + below.sum::<u32>()
}

/// L(T | P) for each T of `nodes`, which may be definitions too.
pub fn description_lengths(
    library: &Library,
    given: &Given,
    nodes: &[Node],
    progress: &dyn Progress,
) -> Result<Vec<u32>> {
    graph::reach_sums(&VocabularyGraph { library, given }, nodes, progress)
}

/// L(T | P) − S(T), for a statement T that has these `mentions` and need not be in the library.
pub fn vocabulary_length(library: &Library, given: &Given, mentions: &[Node]) -> u32 {
    graph::joint_sum(&VocabularyGraph { library, given }, mentions)
}
