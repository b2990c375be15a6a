//! What the requests about a file share: all that takes a pass over its imports.

use std::sync::OnceLock;

use interesting_predict::features::Tally;
use interesting_scoring::library::{Library, ModuleId};
use interesting_scoring::module_name::is_under;
use interesting_scoring::scores::{Population, Users};

/// Whether the module at `path` belongs to this package, and so not to the user's library.
pub fn is_this_package(path: &str) -> bool {
    is_under(path, "Interesting")
}

/// The imports whose theorems count, which are all but those that only `Interesting` brings.
pub(crate) struct CountedImports {
    /// The modules in the file's header.
    pub direct: Vec<ModuleId>,
    pub modules: Vec<ModuleId>,
    pub users: Users,
    pub population: Population,
    tally: OnceLock<Tally>,
}

impl CountedImports {
    /// The imports of a file whose header has the modules `direct`.
    pub fn new(library: &Library, direct: &[ModuleId]) -> Self {
        let modules =
            library.closure_within(direct, |module| !is_this_package(library.path(module)));
        let users = Users::among(library, &modules);
        let population = Population::of_modules(library, &modules, false);
        Self { direct: direct.into(), modules, users, population, tally: OnceLock::new() }
    }

    /// What predictions start from. `library` is the one that this was made with.
    pub fn tally(&self, library: &Library) -> &Tally {
        self.tally.get_or_init(|| Tally::by_name(library, &self.modules))
    }
}
