//! Counts of users, and the order of the theorems by I. Each takes a pass over the theorems, so the
//! large bottom layer stores both.

use rayon::prelude::*;

use super::layer::{Ranked, Totals, UserCounts};
use super::lengths::interestingness;
use super::{Library, ModuleId, Node};
use crate::facts::{Declaration, Flags, Role};

impl Ranked {
    /// The theorem's I.
    pub fn interestingness(&self) -> f64 {
        interestingness(self.proof_lines, self.description_length)
    }
}

impl Totals<'_> {
    /// The totals of all the modules of `library`.
    pub(super) fn of(library: &Library) -> Self {
        let mut users = vec![UserCounts::default(); library.size()];
        let mut ranked = Vec::new();
        for module in 0..library.module_count() as ModuleId {
            library.each_use(module, |node, kind| users[node as usize][kind] += 1);
            ranked.extend(library.ranked_theorems(module, false).map(|node| {
                let (proof_lines, description_length) = library.stored_lengths(node);
                Ranked { proof_lines, description_length, module }
            }));
        }
        ranked.par_sort_by_cached_key(|theorem| theorem.interestingness().to_bits());
        Self { users: users.into(), ranked: ranked.into() }
    }
}

/// Some modules, told apart by whether the stored [`Totals`] cover them.
pub struct Selection {
    /// For each module that is covered, whether it is selected.
    pub covered: Vec<bool>,
    /// The selected modules that are not covered.
    pub others: Vec<ModuleId>,
}

impl<'a> Library<'a> {
    /// The totals of the first layer, and how `modules`, which are distinct, relate to them. Unless
    /// they include most of that layer, a pass over them is quicker, and this is `None`.
    pub(crate) fn totals(&self, modules: &[ModuleId]) -> Option<(&Totals<'a>, Selection)> {
        let first = self.layers.first()?;
        let (mut covered, mut others) = (vec![false; first.revisions.len()], Vec::new());
        for &module in modules {
            match covered.get_mut(module as usize) {
                Some(is_selected) => *is_selected = true,
                None => others.push(module),
            }
        }
        let is_most = 2 * (modules.len() - others.len()) > covered.len();
        is_most.then_some((&first.totals, Selection { covered, others }))
    }

    /// Calls `count` for each use by a theorem of `module`, with the constant and the index in its
    /// [`UserCounts`].
    pub(crate) fn each_use(&self, module: ModuleId, mut count: impl FnMut(Node, usize)) {
        for node in self.nodes(module).filter(|&n| self.declaration(n).role == Role::THEOREM) {
            self.premises(node).iter().for_each(|&premise| count(premise, 0));
            self.lemmas(node).iter().for_each(|&lemma| count(lemma, 1));
        }
    }

    /// The theorems of `module` that are ranked. Deprecated ones are included if `deprecated` is true.
    pub(crate) fn ranked_theorems(
        &self,
        module: ModuleId,
        deprecated: bool,
    ) -> impl Iterator<Item = Node> {
        self.nodes(module).filter(move |&node| {
            let Declaration { role, flags, .. } = self.declaration(node);
            role.is_scored() && (deprecated || !flags.has(Flags::DEPRECATED))
        })
    }
}
