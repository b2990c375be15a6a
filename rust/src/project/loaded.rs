//! A project's modules, loaded, with those picked out that a job is about.

use std::path::{Path, PathBuf};

use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use super::extractor::Extractor;
use super::name;
use super::session::{Module, Session};
use super::targets::Targets;
use super::workspace::Workspace;
use crate::cache::Cache;
use crate::error::Result;
use crate::library::{Library, ModuleId, Node};
use crate::lookup::Scope;
use crate::record::Record;
use crate::scores::{Population, Score};

/// All that a verb works on.
pub struct Loaded<'a> {
    /// Where the modules are.
    pub workspace: &'a Workspace,
    /// What was asked for.
    pub targets: &'a Targets,
    /// The modules that were loaded.
    pub session: &'a Session,
    /// Their library.
    pub library: &'a Library<'a>,
    /// Their numbers in it.
    pub all: Vec<ModuleId>,
    /// Those of them that were asked for, sorted.
    pub chosen: Vec<ModuleId>,
    places: FxHashMap<ModuleId, Place<'a>>,
    /// Where what is costly to make of them is kept.
    pub cache: &'a Cache,
    /// What reads them.
    pub extractor: Extractor<'a>,
}

/// The theorems that percentiles are taken among, in JSON.
#[derive(Serialize, Deserialize)]
pub struct Census {
    /// What was asked for.
    pub targets: Vec<String>,
    /// How many modules that is.
    pub modules: usize,
    /// How many theorems they have.
    pub theorems: usize,
}

impl Census {
    /// The chosen modules of `loaded`, which have this many `theorems`.
    pub fn of(loaded: &Loaded, theorems: usize) -> Self {
        Self { targets: loaded.targets.names.clone(), modules: loaded.chosen.len(), theorems }
    }
}

struct Place<'a> {
    module: &'a Module,
    name: String,
    file: Option<String>,
}

impl<'a> Loaded<'a> {
    /// Picks `targets` out of `session`, whose library is `library`.
    pub fn new(
        (workspace, targets): (&'a Workspace, &'a Targets),
        (session, library): (&'a Session, &'a Library<'a>),
        cache: &'a Cache,
        extractor: Extractor<'a>,
    ) -> Self {
        let shown = |source: &Path| {
            let inside = workspace.root.as_ref().and_then(|root| source.strip_prefix(root).ok());
            inside.unwrap_or(source).components().collect::<PathBuf>().to_string_lossy().into()
        };
        let place = |module: &'a Module| {
            let file = module.files.source.as_deref().map(shown);
            (module.id, Place { module, name: name::display(&module.path), file })
        };
        Self {
            all: session.modules.iter().map(|module| module.id).collect(),
            chosen: targets.select(session, library),
            places: session.modules.iter().map(place).collect(),
            workspace,
            targets,
            session,
            library,
            cache,
            extractor,
        }
    }

    /// Where names are looked up.
    pub fn scope(&self) -> Scope<'_> {
        Scope { library: self.library, loaded: &self.all, preferred: &self.chosen }
    }

    /// A module that was loaded.
    pub fn module(&self, id: ModuleId) -> &'a Module {
        self.places[&id].module
    }

    /// Its name, and its file: from the project's folder, if it is in there.
    pub fn place(&self, id: ModuleId) -> (&str, Option<&str>) {
        let Place { name, file, .. } = &self.places[&id];
        (name, file.as_deref())
    }

    /// Spells out `score`.
    pub fn record(&self, score: &Score, population: &Population) -> Record<'_> {
        let place = self.place(self.library.module_of(score.node));
        Record::new(self.library, Library::name, place, score, population)
    }

    /// The constants of the packages that hold none of the chosen modules.
    pub fn upstream(&self) -> Vec<Node> {
        let package = |&id: &ModuleId| self.module(id).files.package;
        let own: FxHashSet<_> = self.chosen.iter().map(package).collect();
        let others = self.all.iter().filter(|id| !own.contains(&package(id)));
        others.flat_map(|&id| self.library.nodes(id)).collect()
    }

    /// What the user should hear of the loading, and of a write to the cache that has failed since.
    pub fn warnings(&self) -> Vec<String> {
        let known = &self.session.warnings;
        let failure = self.cache.failure().map(str::to_owned).filter(|text| !known.contains(text));
        known.iter().cloned().chain(failure).collect()
    }

    /// The encoded statements of a module's theorems.
    pub fn statements(&self, id: ModuleId) -> Result<Vec<u8>> {
        self.module(id).statements(self.library, &self.extractor, self.cache)
    }
}
