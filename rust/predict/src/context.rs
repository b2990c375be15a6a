//! The part of a library that is available to a new statement.

use interesting_base::progress::Progress;
use interesting_project::Project;
use interesting_scoring::library::Node;
use interesting_scoring::lookup::Scope;
use interesting_scoring::statements::StatementStore;

use crate::conjecture::Conjecture;
use crate::error::Result;
use crate::features::{KnownTheorems, Neighbourhood};

/// The names and theorems that are available at the position of a new statement.
pub struct LibraryContext<'a> {
    /// Where names are looked up.
    pub scope: Scope<'a>,
    /// The theorems that precede the new statement.
    pub known: KnownTheorems<'a>,
    /// The elaborated statements of the known theorems.
    pub store: StatementStore<'a>,
}

impl<'a> LibraryContext<'a> {
    /// The context of a file that imports all of `project`.
    pub fn after_importing(project: &'a Project) -> Self {
        let known = KnownTheorems::imports(project.library(), &project.all);
        Self { scope: project.scope(), known, store: project.statement_store() }
    }

    /// Calls `inspect` with the known theorems that resemble the `encoded` statement, and with the
    /// one among them that states the same, if there is one.
    pub fn with_neighbours<T>(
        &self,
        encoded: &[u8],
        progress: &dyn Progress,
        inspect: impl FnOnce(&Neighbourhood, Option<Node>) -> Result<T>,
    ) -> Result<T> {
        let conjecture = Conjecture::decode(&self.scope, encoded)?;
        let target = conjecture.target(self.scope.library, false)?;
        let neighbours = Neighbourhood::new(&self.known, &self.store, &target, progress)?;
        let mut similar = neighbours.similar.iter().map(|&(_, theorem)| theorem);
        inspect(&neighbours, similar.find(|&theorem| neighbours.is_restated(theorem)))
    }

    /// The name of a known theorem that states the same as the `encoded` statement.
    pub fn duplicate(&self, encoded: &[u8], progress: &dyn Progress) -> Result<Option<&str>> {
        let name = |node| self.scope.library.name(node);
        self.with_neighbours(encoded, progress, |_, same| Ok(same.map(name)))
    }
}
