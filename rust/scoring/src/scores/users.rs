//! How many theorems use each constant.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::library::{Library, ModuleId, Node, Selection, UserCounts};

/// The users of each constant among the theorems of some modules. It is cheap to clone.
#[derive(Clone)]
pub struct Users {
    shared: Arc<Vec<UserCounts>>,
    /// What [`Self::with`] has added.
    added: FxHashMap<Node, UserCounts>,
}

impl Users {
    /// Counts the users in `modules`, which are distinct. If they are most of the library, it starts
    /// from the stored counts, and takes away those of the other modules.
    pub fn among(library: &Library, modules: &[ModuleId]) -> Self {
        let mut counts = vec![UserCounts::default(); library.size()];
        let mut uncounted = modules;
        let most = library.totals(modules);
        if let Some((totals, Selection { covered, others })) = &most {
            counts[..totals.users.len()].copy_from_slice(&totals.users);
            for (module, _) in (0..).zip(covered).filter(|pair| !pair.1) {
                library.each_use(module, |node, kind| counts[node as usize][kind] -= 1);
            }
            uncounted = others;
        }
        for &module in uncounted {
            library.each_use(module, |node, kind| counts[node as usize][kind] += 1);
        }
        Self { shared: Arc::new(counts), added: FxHashMap::default() }
    }

    /// These users and those in one more `module`, in a time that depends on that module alone.
    pub fn with(&self, library: &Library, module: ModuleId) -> Self {
        let mut all = self.clone();
        library.each_use(module, |node, kind| all.added.entry(node).or_default()[kind] += 1);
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
