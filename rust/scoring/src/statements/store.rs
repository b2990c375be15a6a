//! The statements of a library's theorems, read one module at a time when they are first needed.

use std::sync::OnceLock;

use interesting_base::progress::Progress;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Statement, StatementFeatures, Statements};
use crate::error::{Error, Result};
use crate::facts::Key;
use crate::library::{Library, ModuleId, Node};

/// Reads the encoded statements of a module.
type Loader<'a> = dyn Fn(ModuleId, &dyn Progress) -> Result<Vec<u8>> + Send + Sync + 'a;

struct ModuleStatements {
    statements: Statements,
    theorems: FxHashMap<Node, StoredTheorem>,
}

struct StoredTheorem {
    key: Key,
    /// Computed on first use.
    features: OnceLock<Option<StatementFeatures>>,
}

/// The elaborated statements of a library. Call [`Self::fetch`] before asking for one.
pub struct StatementStore<'a> {
    /// The library whose statements these are.
    pub library: &'a Library<'a>,
    load: Box<Loader<'a>>,
    by_module: Vec<OnceLock<Box<ModuleStatements>>>,
}

impl<'a> StatementStore<'a> {
    /// An empty store. `load` gives the encoded statements of a module.
    pub fn new<E: std::error::Error + Send + Sync + 'static>(
        library: &'a Library<'a>,
        load: impl Fn(ModuleId, &dyn Progress) -> std::result::Result<Vec<u8>, E> + Send + Sync + 'a,
    ) -> Self {
        let by_module = (0..library.module_count()).map(|_| OnceLock::new()).collect();
        let load: Box<Loader> = Box::new(move |module, progress| {
            load(module, progress).map_err(|error| Error::ReadingStatements(error.into()))
        });
        Self { library, load, by_module }
    }

    /// Reads the statements of the modules that declare `theorems`, unless they were read before.
    pub fn fetch(
        &self,
        theorems: impl IntoIterator<Item = Node>,
        progress: &dyn Progress,
    ) -> Result<()> {
        let modules = theorems.into_iter().map(|node| self.library.module_of(node));
        let missing: FxHashSet<_> =
            modules.filter(|&module| self.by_module[module as usize].get().is_none()).collect();
        if missing.is_empty() {
            return Ok(());
        }
        progress.stage("Reading statements", missing.len());
        Vec::from_iter(missing).into_par_iter().try_for_each(|module| {
            progress.check_cancelled()?;
            let statements = Statements::decode(&(self.load)(module, progress)?)?;
            let own = self.library.nodes(module);
            let entry = |key| {
                let node = self.library.find(key).find(|node| own.contains(node))?;
                Some((node, StoredTheorem { key, features: OnceLock::new() }))
            };
            let theorems = statements.keys().filter_map(entry).collect();
            self.by_module[module as usize]
                .get_or_init(|| Box::new(ModuleStatements { statements, theorems }));
            progress.step();
            Ok(())
        })
    }

    fn module_statements(&self, theorem: Node) -> Option<&ModuleStatements> {
        self.by_module[self.library.module_of(theorem) as usize].get().map(Box::as_ref)
    }

    /// The statement of `theorem`, or `None` if it was not fetched.
    pub fn get(&self, theorem: Node) -> Option<Statement<'_>> {
        let module = self.module_statements(theorem)?;
        module.statements.get(module.theorems.get(&theorem)?.key)
    }

    /// The features of the statement of `theorem`, or `None` if it was not fetched.
    pub fn features(&self, theorem: Node) -> Option<&StatementFeatures> {
        let compute =
            || Some(self.get(theorem)?.features(self.library, self.library.mentions(theorem)));
        self.module_statements(theorem)?
            .theorems
            .get(&theorem)?
            .features
            .get_or_init(compute)
            .as_ref()
    }
}
