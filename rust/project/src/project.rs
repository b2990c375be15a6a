//! A project's modules, loaded, with those picked out that the user asked about.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use interesting_base::cache::{Cache, Table};
use interesting_base::progress::Progress;
use interesting_scoring::facts::{Key, Premises, text_key};
use interesting_scoring::library::{Library, ModuleId, Node};
use interesting_scoring::lookup::Scope;
use interesting_scoring::module_name;
use interesting_scoring::record::{self, Record};
use interesting_scoring::scores::{Population, Score, Users};
use interesting_scoring::statements::StatementStore;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use crate::error::Result;
use crate::load::{self, Check, FactReader, Loaded, Module};
use crate::location::Location;
use crate::programs::{Extractor, Installation};
use crate::targets::Targets;
use crate::workspace::Workspace;

/// Which modules to load. Their imports are loaded with them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Modules {
    /// The modules or folders that a user named, or if none, the project's default targets.
    Named(Vec<String>),
    /// The named modules and all of `Init`, which a plain Lean file imports even if they do not.
    NamedWithInit(Vec<String>),
    /// The imports of a file, by path. None of them is chosen.
    Imports(Vec<String>),
    /// The same, as a running Lean has loaded them. An edit to what they import in turn does not
    /// matter, as long as the cache has what was built before it.
    LoadedImports(Vec<String>),
}

/// What to load, and how.
#[derive(Clone)]
pub struct ProjectOptions {
    /// Where the project is.
    pub location: Location,
    /// Where this package's Lean programs are.
    pub installation: Installation,
    /// Which of the project's modules to load.
    pub modules: Modules,
    /// What counts as a premise of a theorem.
    pub premises: Premises,
    /// Whether to read and write the cache in `.lake/interesting`.
    pub use_cache: bool,
}

self_cell::self_cell! {
    /// A library, with the tables that it borrows.
    struct OwnedLibrary {
        owner: Vec<Table>,
        #[covariant]
        dependent: Library,
    }
}

/// The modules of a project, as they were built when they were loaded.
pub struct Project {
    /// Where the modules' files are.
    pub workspace: Arc<Workspace>,
    /// Where this package's Lean programs are.
    pub installation: Installation,
    /// What the user asked for.
    pub targets: Targets,
    /// Every loaded module, imports first.
    pub modules: Vec<Module>,
    /// The numbers of `modules` in the library.
    pub all: Vec<ModuleId>,
    /// The numbers of the modules that `targets` select, sorted.
    pub chosen: Vec<ModuleId>,
    /// What counts as a premise of a theorem.
    pub premises: Premises,
    /// What the user should know about the scores.
    pub warnings: Vec<String>,
    /// Where what is costly to compute from the modules is kept.
    pub cache: Cache,
    /// The processes that read more from the modules on demand.
    pub extractor: Extractor,
    library: OwnedLibrary,
    entries: FxHashMap<ModuleId, ModuleEntry>,
    ids_by_path: OnceLock<FxHashMap<Key, ModuleId>>,
    users: OnceLock<Users>,
}

struct ModuleEntry {
    /// The index in [`Project::modules`].
    index: usize,
    /// The name and the file as they are shown. Most requests need them for few modules.
    shown: OnceLock<(String, Option<String>)>,
}

/// The theorems that percentiles are taken among, as JSON describes them.
#[derive(Serialize, Deserialize)]
pub struct PopulationSummary {
    /// The modules or default targets that were asked for.
    pub targets: Vec<String>,
    /// How many modules those select.
    pub modules: usize,
    /// How many theorems these modules have.
    pub theorems: usize,
}

impl PopulationSummary {
    /// The chosen modules of `project`, which have this many `theorems`.
    pub fn of(project: &Project, theorems: usize) -> Self {
        Self { targets: project.targets.names.clone(), modules: project.chosen.len(), theorems }
    }
}

impl Project {
    /// Loads a project. It fails if the build is missing or stale.
    pub fn load(options: &ProjectOptions, progress: &dyn Progress) -> Result<Self> {
        let &ProjectOptions { ref installation, premises, .. } = options;
        let workspace =
            Arc::new(Workspace::new(&options.location.environment(options.use_cache)?)?);
        let cache = workspace.cache(options.use_cache);
        let (targets, more_roots) = match &options.modules {
            Modules::Named(names) => (Targets::new(&workspace, names, &cache)?, Vec::new()),
            Modules::NamedWithInit(names) => {
                (Targets::new(&workspace, names, &cache)?, vec!["Init".into()])
            }
            Modules::Imports(paths) | Modules::LoadedImports(paths) => {
                (Targets::default(), paths.clone())
            }
        };
        let is_loaded = matches!(options.modules, Modules::LoadedImports(_));
        let check = if is_loaded { Check::AllFilesOfRoots } else { Check::AllFiles };
        let roots = [targets.roots(), more_roots].concat();
        // These processes end here, and give back the memory that they have read modules into.
        let extractor = &Extractor::new(installation, &workspace);
        let reader = FactReader { cache: &cache, extractor, progress };
        let Loaded { layers, modules, warnings } =
            load::load(&workspace, &roots, premises, check, reader)?;
        let library = OwnedLibrary::try_new(layers, |layers| load::library_of(layers))?;
        let entry = |(index, module): (usize, &Module)| {
            (module.id, ModuleEntry { index, shown: OnceLock::new() })
        };
        Ok(Self {
            all: modules.iter().map(|module| module.id).collect(),
            chosen: targets.select(&modules, library.borrow_dependent()),
            entries: modules.iter().enumerate().map(entry).collect(),
            extractor: Extractor::new(installation, &workspace),
            installation: installation.clone(),
            workspace,
            targets,
            modules,
            premises,
            warnings,
            cache,
            library,
            ids_by_path: OnceLock::new(),
            users: OnceLock::new(),
        })
    }

    /// The library. It may hold modules that are outdated or not loaded: only [`Self::all`] count.
    pub fn library(&self) -> &Library<'_> {
        self.library.borrow_dependent()
    }

    /// The users of each constant, among the theorems of all loaded modules.
    pub fn users(&self) -> &Users {
        self.users.get_or_init(|| Users::among(self.library(), &self.all))
    }

    /// For each module of the library, whether it is one of [`Self::all`].
    pub fn loaded_mask(&self) -> Vec<bool> {
        load::module_mask(self.library(), self.all.iter().copied())
    }

    /// Whether no other program has written into the cache's file since it was mapped. If one has,
    /// the library must not be used.
    pub fn is_intact(&self) -> bool {
        self.library.borrow_owner().iter().all(Table::is_intact)
    }

    /// Where names are looked up.
    pub fn scope(&self) -> Scope<'_> {
        Scope { library: self.library(), loaded: &self.all, preferred: &self.chosen }
    }

    /// Whether `other` has the same modules, built from the same files, and chooses the same.
    pub fn is_same_build(&self, other: &Self) -> bool {
        let state = |project: &Self| {
            let state_of = |Module { id, files, stamp }: &Module| {
                (files.path.clone(), stamp.hashes.all, project.chosen.binary_search(id).is_ok())
            };
            (project.targets.roots(), Vec::from_iter(project.modules.iter().map(state_of)))
        };
        self.is_intact() && state(self) == state(other)
    }

    /// The number of the loaded module at `path`, such as `Init/Core`.
    pub fn module_at(&self, path: &str) -> Option<ModuleId> {
        let index = || self.modules.iter().map(|m| (text_key(&m.files.path), m.id)).collect();
        self.ids_by_path.get_or_init(index).get(&text_key(path)).copied()
    }

    /// The module numbered `id`, if it is one of [`Self::all`].
    pub fn find_module(&self, id: ModuleId) -> Option<&Module> {
        self.entries.get(&id).map(|entry| &self.modules[entry.index])
    }

    /// The module numbered `id`, which must be one of [`Self::all`].
    pub fn module(&self, id: ModuleId) -> &Module {
        &self.modules[self.entries[&id].index]
    }

    /// The name of the module `id`, as users type it.
    pub fn module_name(&self, id: ModuleId) -> &str {
        &self.shown(id).0
    }

    /// The source file of the module `id`: relative to the project's folder, if it is in there.
    pub fn module_file(&self, id: ModuleId) -> Option<&str> {
        self.shown(id).1.as_deref()
    }

    fn shown(&self, id: ModuleId) -> &(String, Option<String>) {
        let relative = |source: &Path| {
            let root = self.workspace.root.as_ref();
            let inside = root.and_then(|root| source.strip_prefix(root).ok());
            inside.unwrap_or(source).components().collect::<PathBuf>().to_string_lossy().into()
        };
        let entry = &self.entries[&id];
        let files = &self.modules[entry.index].files;
        let show = || (module_name::display(&files.path), files.source.as_deref().map(relative));
        entry.shown.get_or_init(show)
    }

    /// `score` with its names, its location and its percentile in `population`.
    pub fn record(&self, score: &Score, population: &Population) -> Record<'_> {
        let (module, file) = self.shown(self.library().module_of(score.node));
        let location =
            record::Location { module: module.into(), file: file.as_ref().map(Into::into) };
        Record::new(self.library(), Library::name, location, score, population)
    }

    /// The constants of the packages that hold none of the chosen modules.
    pub fn upstream(&self) -> Vec<Node> {
        let package = |&id: &ModuleId| self.module(id).files.package;
        let own: FxHashSet<_> = self.chosen.iter().map(package).collect();
        let others = self.all.iter().filter(|id| !own.contains(&package(id)));
        others.flat_map(|&id| self.library().nodes(id)).collect()
    }

    /// The warnings from loading, and one for a write to the cache that has failed since.
    pub fn current_warnings(&self) -> Vec<String> {
        let failure = self.cache.failure().map(str::to_owned);
        let new_failure = failure.filter(|text| !self.warnings.contains(text));
        self.warnings.iter().cloned().chain(new_failure).collect()
    }

    /// The name in the cache for one `kind` of table about the module `id`. The table is pruned
    /// once the module has changed.
    pub fn table_name(&self, id: ModuleId, kind: &str) -> String {
        load::table_name(self.library().revision(id).content, kind)
    }

    /// The encoded statements of the theorems of the module `id`, from the cache or `extractor`.
    pub fn statements(
        &self,
        id: ModuleId,
        extractor: &Extractor,
        progress: &dyn Progress,
    ) -> Result<Vec<u8>> {
        let Module { files, stamp, .. } = self.module(id);
        let content = self.library().revision(id).content;
        FactReader { cache: &self.cache, extractor, progress }.statements(files, stamp, content)
    }

    /// An empty store of the library's statements, which reads them from this project on demand.
    pub fn statement_store(&self) -> StatementStore<'_> {
        StatementStore::new(self.library(), |id, progress| {
            self.statements(id, &self.extractor, progress)
        })
    }
}
