//! The statements of a library's theorems, read a module at a time when they are first wanted.

use std::sync::OnceLock;

use interesting_base::progress::Progress;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Reading, Statement, Statements};
use crate::error::{Error, Result};
use crate::facts::Key;
use crate::library::{Library, ModuleId, Node};

/// Reads the encoded statements of a module.
type Loader<'a> = dyn Fn(ModuleId, &dyn Progress) -> Result<Vec<u8>> + Send + Sync + 'a;

struct Volume {
    statements: Statements,
    theorems: FxHashMap<Node, (Key, OnceLock<Option<Reading>>)>,
}

/// The statements that were fetched so far.
pub struct StatementStore<'a> {
    /// Whose they are.
    pub library: &'a Library<'a>,
    load: Box<Loader<'a>>,
    volumes: Vec<OnceLock<Box<Volume>>>,
}

impl<'a> StatementStore<'a> {
    /// An empty store. `load` gives the encoded statements of a module.
    pub fn new<E: std::error::Error + Send + Sync + 'static>(
        library: &'a Library<'a>,
        load: impl Fn(ModuleId, &dyn Progress) -> std::result::Result<Vec<u8>, E> + Send + Sync + 'a,
    ) -> Self {
        let volumes = (0..library.module_count()).map(|_| OnceLock::new()).collect();
        let load: Box<Loader> = Box::new(move |module, progress| {
            load(module, progress).map_err(|error| Error::ReadingStatements(error.into()))
        });
        Self { library, load, volumes }
    }

    /// Reads the modules of `theorems`.
    pub fn fetch(
        &self,
        theorems: impl IntoIterator<Item = Node>,
        progress: &dyn Progress,
    ) -> Result<()> {
        let modules = theorems.into_iter().map(|node| self.library.module_of(node));
        let missing: FxHashSet<_> =
            modules.filter(|&module| self.volumes[module as usize].get().is_none()).collect();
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
                Some((node, (key, OnceLock::new())))
            };
            let theorems = statements.keys().filter_map(entry).collect();
            self.volumes[module as usize].get_or_init(|| Box::new(Volume { statements, theorems }));
            progress.step();
            Ok(())
        })
    }

    fn volume(&self, theorem: Node) -> Option<&Volume> {
        self.volumes[self.library.module_of(theorem) as usize].get().map(Box::as_ref)
    }

    /// The statement of a theorem that was fetched.
    pub fn get(&self, theorem: Node) -> Option<Statement<'_>> {
        let volume = self.volume(theorem)?;
        volume.statements.get(volume.theorems.get(&theorem)?.0)
    }

    /// Its reading.
    pub fn reading(&self, theorem: Node) -> Option<&Reading> {
        let read = || Some(self.get(theorem)?.read(self.library, self.library.mentions(theorem)));
        self.volume(theorem)?.theorems.get(&theorem)?.1.get_or_init(read).as_ref()
    }
}
