//! Labelled examples of V(T | P) from a library's own proofs, as the paper's appendix B makes them.

mod cases;
pub mod jsonl;
pub mod premise_sets;
pub mod tensors;
mod walks;

use fastrand::Rng;
use interesting_base::progress::Progress;
use interesting_predict::features::is_finished;
use interesting_scoring::facts::{Flags, Role};
use interesting_scoring::library::{Library, ModuleId, Node};
use interesting_scoring::scores::{self, Given};
use rayon::prelude::*;
use rustc_hash::FxHashSet;
use serde::Serialize;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::error::Result;
pub use cases::{Example, Job};
pub use walks::{Group, ROLES, ROOT_ROWS};

/// The paper leaves out groups with more text than this.
const MOST_CHARACTERS: u32 = 60_000;

/// What is held out together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Unit {
    /// All groups of a root theorem
    Theorem,
    /// All groups of a module's theorems
    Module,
}

/// What a theorem is used for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Split {
    /// Fitting the model
    Train,
    /// Choosing the model, and calibrating its interval
    Validation,
    /// Reporting
    Test,
}

/// Whether `node` has a finished proof, in a source of its own.
fn is_target(library: &Library, node: Node) -> bool {
    let flags = library.declaration(node).flags;
    is_finished(library, node) && !flags.has(Flags::TWIN) && !flags.has(Flags::APPROXIMATE)
}

/// V(T | P).
pub fn label(library: &Library, target: Node, premises: &[Node]) -> u32 {
    scores::joint_proof_lines(library, &Given::for_proofs(library, premises), &[target])
}

/// Makes every random choice from a seed and a name, so that none depends on what else is loaded.
#[derive(Clone, Copy)]
pub struct Sampler<'a> {
    /// The library.
    pub library: &'a Library<'a>,
    /// The seed.
    pub seed: u64,
}

impl Sampler<'_> {
    fn hash(&self, purpose: &str, name: &str) -> u64 {
        xxh3_64_with_seed(format!("{purpose} {name}").as_bytes(), self.seed)
    }

    fn rng(&self, purpose: &str, theorem: Node) -> Rng {
        Rng::with_seed(self.hash(purpose, self.library.full_name(theorem)))
    }

    /// A tenth is for the test, and a twentieth for validation.
    pub fn split(&self, unit: Unit, theorem: Node) -> Split {
        let hash = match unit {
            Unit::Theorem => self.hash("theorem", self.library.full_name(theorem)),
            Unit::Module => self.hash("module", self.library.path(self.library.module_of(theorem))),
        };
        match hash % 20 {
            0 | 1 => Split::Test,
            2 => Split::Validation,
            _ => Split::Train,
        }
    }

    /// The theorems of `modules` that can be learnt from, shuffled.
    pub fn targets(&self, modules: &[ModuleId]) -> Vec<Node> {
        let mut targets = scores::theorems(self.library, modules, true);
        targets.retain(|&node| is_target(self.library, node));
        targets.par_sort_by_cached_key(|&node| self.hash("order", self.library.full_name(node)));
        targets
    }

    /// An even sample of the groups of `roots`, at `most` this many, in the order of the roots.
    pub fn groups(
        &self,
        roots: &[Node],
        most: usize,
        progress: &dyn Progress,
    ) -> Result<Vec<Group>> {
        progress.stage("Expanding premises", roots.len());
        let of_root = |&root: &Node| {
            progress.check_cancelled()?;
            progress.step();
            let mut groups = walks::groups(self.library, root, &mut self.rng("walks", root));
            groups.retain(|group| self.characters(group) <= MOST_CHARACTERS);
            Ok(groups)
        };
        let all: Vec<_> = roots.par_iter().map(of_root).collect::<Result<_>>()?;
        let total: usize = all.iter().map(Vec::len).sum();
        let passed = |count: usize| count * most.min(total) / total;
        let kept = all.into_iter().flatten().zip(0..).filter(|(_, n)| passed(n + 1) > passed(*n));
        Ok(kept.map(|(group, _)| group).collect())
    }

    /// The length of its longest row.
    fn characters(&self, group: &Group) -> u32 {
        let [_, (root, premises), ..] = group.rows(self.library);
        let definitions = definitions(self.library, root, &premises);
        let all = premises.iter().chain(&definitions).chain([&root]);
        all.map(|&node| self.library.declaration(node).statement_length).sum()
    }
}

/// The definitions of the module of `target` that it and `premises` need, in their order there.
fn definitions(library: &Library, target: Node, premises: &[Node]) -> Vec<Node> {
    local_definitions(library, library.module_of(target), [premises, &[target]].concat())
}

/// The definitions of `module` that the statements in `todo` need, in their order there.
fn local_definitions(library: &Library, module: ModuleId, mut todo: Vec<Node>) -> Vec<Node> {
    let (local, mut found) = (library.nodes(module), FxHashSet::default());
    while let Some(node) = todo.pop() {
        todo.extend(
            library.mentions(node).iter().filter(|n| local.contains(n) && found.insert(**n)),
        );
    }
    let is_written = |&node: &Node| library.declaration(node).role == Role::DEFINITION;
    let mut found = Vec::from_iter(found.into_iter().filter(is_written));
    found.sort_unstable();
    found
}
