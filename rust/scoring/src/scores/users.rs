//! How many theorems use each constant.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::facts::Role;
use crate::library::{Library, ModuleId, Node};

/// The counts of one constant: the theorems that have it as a premise, and as a lemma.
type Counts = [u32; 2];

/// The users of each constant among the theorems of some modules. It is cheap to clone.
#[derive(Clone)]
pub struct Users {
    shared: Arc<Vec<Counts>>,
    /// What [`Self::with`] has added.
    added: FxHashMap<Node, Counts>,
}

/// Calls `count` for each use by a theorem of `module`, with the constant and the index in its counts.
fn each_use(library: &Library, module: ModuleId, mut count: impl FnMut(Node, usize)) {
    for node in library.nodes(module).filter(|&n| library.declaration(n).role == Role::THEOREM) {
        library.premises(node).iter().for_each(|&premise| count(premise, 0));
        library.lemmas(node).iter().for_each(|&lemma| count(lemma, 1));
    }
}

impl Users {
    /// Counts the users in `modules`.
    pub fn among(library: &Library, modules: &[ModuleId]) -> Self {
        let mut counts = vec![Counts::default(); library.size()];
        for &module in modules {
            each_use(library, module, |node, kind| counts[node as usize][kind] += 1);
        }
        Self { shared: Arc::new(counts), added: FxHashMap::default() }
    }

    /// These users and those in one more `module`, in a time that depends on that module alone.
    pub fn with(&self, library: &Library, module: ModuleId) -> Self {
        let mut all = self.clone();
        each_use(library, module, |node, kind| all.added.entry(node).or_default()[kind] += 1);
        all
    }

    fn count(&self, node: Node, kind: usize) -> u32 {
        let parts = self.shared.get(node as usize).into_iter().chain(self.added.get(&node));
        parts.map(|counts| counts[kind]).sum()
    }

    /// How many theorems cite `node`.
    pub fn of_premise(&self, node: Node) -> u32 {
        self.count(node, 0)
    }

    /// How many theorems have `node` among their [`Library::lemmas`].
    pub(super) fn of_lemma(&self, node: Node) -> u32 {
        self.count(node, 1)
    }
}
