//! The statements of a library's theorems, read a module at a time when they are first wanted.

use std::sync::OnceLock;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Reading, Statement, Statements};
use crate::error::Result;
use crate::facts::Key;
use crate::library::{Library, ModuleId, Node};
use crate::watch::Watch;

struct Volume {
    statements: Statements,
    theorems: FxHashMap<Node, (Key, OnceLock<Option<Reading>>)>,
}

/// The statements that were fetched so far.
pub struct Shelf<'a> {
    /// Whose they are.
    pub library: &'a Library<'a>,
    load: Box<dyn Fn(ModuleId) -> Result<Vec<u8>> + Sync + 'a>,
    volumes: Vec<OnceLock<Box<Volume>>>,
}

impl<'a> Shelf<'a> {
    /// An empty shelf. `load` gives the encoded statements of a module.
    pub fn new(
        library: &'a Library<'a>,
        load: impl Fn(ModuleId) -> Result<Vec<u8>> + Sync + 'a,
    ) -> Self {
        let volumes = (0..library.module_count()).map(|_| OnceLock::new()).collect();
        Self { library, load: Box::new(load), volumes }
    }

    /// Reads the modules of `theorems`.
    pub fn fetch(&self, theorems: impl IntoIterator<Item = Node>, watch: &dyn Watch) -> Result<()> {
        let modules = theorems.into_iter().map(|node| self.library.module_of(node));
        let missing: FxHashSet<_> =
            modules.filter(|&module| self.volumes[module as usize].get().is_none()).collect();
        if missing.is_empty() {
            return Ok(());
        }
        watch.stage("Reading statements", missing.len());
        Vec::from_iter(missing).into_par_iter().try_for_each(|module| {
            watch.check()?;
            let statements = Statements::decode(&(self.load)(module)?)?;
            let own = self.library.nodes(module);
            let entry = |key| {
                let node = self.library.find(key).find(|node| own.contains(node))?;
                Some((node, (key, OnceLock::new())))
            };
            let theorems = statements.keys().filter_map(entry).collect();
            self.volumes[module as usize].get_or_init(|| Box::new(Volume { statements, theorems }));
            watch.step();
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
