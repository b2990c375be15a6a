//! Finds the place that a call is about, and keeps the engines and the workers of recent places warm.

use std::path::Path;
use std::sync::Arc;

use interesting_base::error::at_path;
use interesting_base::progress::Progress;
use interesting_base::text::count;
use interesting_engine::open_file::UnsavedFile;
use interesting_engine::{Engine, EngineOptions, Snapshot, View};
use interesting_project::programs::Installation;
use interesting_project::{Location, ModuleFiles, Modules, Package, ProjectOptions, Workspace};
use interesting_scoring::facts::Premises;
use interesting_scoring::module_name::parse;
use interesting_scoring::source::FileHeader;
use interesting_search::workers::{Limits, Trust, Workers};
use parking_lot::Mutex;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::call::Call;
use crate::error::{Error, Result};
use crate::recent::Recent;

/// How many sets of modules stay loaded.
const MAX_ENGINES: usize = 4;

/// How many files keep their worker.
const MAX_FILES: usize = 2;

/// The most bytes in a file's text.
const MAX_TEXT_BYTES: usize = 4_000_000;

/// The module of a text that comes without one.
const UNNAMED_MODULE: &str = "Unsaved";

/// What a server works on, and within which limits.
pub struct ServerOptions {
    /// Where the project is.
    pub location: Location,
    /// Where this package's Lean programs are.
    pub installation: Installation,
    /// The modules for a call that names none.
    pub modules: Modules,
    /// Whether to read and write the cache in `.lake/interesting`.
    pub use_cache: bool,
    /// The limits of the workers.
    pub limits: Limits,
    /// What an agent's text may use beyond the guard's lists.
    pub trust: Trust,
}

// The arguments that say where a call works.
#[derive(Deserialize, JsonSchema)]
pub struct Address {
    /// A module, such as `MyLib.Tree`, or the path of its file. Default: the whole project.
    pub module: Option<String>,
    /// The whole text of that file, with its imports, if it is not saved.
    pub text: Option<String>,
    /// A line of the file, from 1. What follows the declaration there is ignored.
    pub line: Option<usize>,
}

/// Where a call works.
pub enum Place<'a> {
    /// After importing built modules.
    Built(&'a Arc<Snapshot>),
    /// In a file, after the commands that start before the byte `position`.
    File { file: &'a UnsavedFile, position: usize },
}

impl Place<'_> {
    /// The workers at this place.
    pub fn workers<'a>(&'a self, progress: &'a dyn Progress) -> Workers<'a> {
        match self {
            Self::Built(snapshot) => snapshot.workers(progress),
            Self::File { file, .. } => file.workers(progress),
        }
    }

    /// Calls `work` with what can be seen from this place.
    pub fn with_view<T>(
        &self,
        call: &Call,
        work: impl FnOnce(View) -> interesting_engine::error::Result<T>,
    ) -> Result<T> {
        Ok(match self {
            Self::Built(snapshot) => work(snapshot.view())?,
            Self::File { file, .. } => file.with_linked(call, |linked| work(linked.view()))?,
        })
    }
}

#[derive(Default)]
struct FileSlot {
    file: Mutex<Option<UnsavedFile>>,
    /// The text and the position of the latest call. Loading any other is no longer of use.
    wanted: Mutex<(String, usize)>,
}

/// The project, with what recent calls have loaded of it.
pub struct Places {
    options: ServerOptions,
    /// The project's search paths, once Lake has been asked for them.
    location: Mutex<Option<Location>>,
    engines: Recent<Modules, Mutex<Option<Engine>>, MAX_ENGINES>,
    /// By the module's path and its header, since a worker imports only once.
    files: Recent<(String, String), FileSlot, MAX_FILES>,
}

impl Places {
    /// Nothing is loaded yet, so that the server starts at once.
    pub fn new(options: ServerOptions) -> Self {
        Self { options, location: Mutex::default(), engines: Recent::new(), files: Recent::new() }
    }

    fn location(&self, call: &Call) -> Result<Location> {
        let mut known = call.lock(&self.location)?;
        if known.is_none() {
            call.stage("Asking Lake for the project's paths", 0);
            *known = Some(Location::Environment(
                self.options.location.environment(self.options.use_cache)?,
            ));
        }
        Ok(known.clone().unwrap_or_else(|| self.options.location.clone()))
    }

    /// `modules` as they are built now.
    pub fn snapshot(&self, modules: Modules, call: &Call) -> Result<Arc<Snapshot>> {
        let (slot, progress) = (self.engines.get(modules.clone()), &call.warm_up(&|| false));
        let mut slot = call.lock(&slot)?;
        let engine = match &mut *slot {
            Some(engine) => engine.refresh(progress).map(|_| engine)?,
            None => {
                let ServerOptions { installation, use_cache, limits, trust, .. } = &self.options;
                let project = ProjectOptions {
                    location: self.location(call)?,
                    installation: installation.clone(),
                    modules,
                    premises: Premises::Cited,
                    use_cache: *use_cache,
                };
                let options = EngineOptions { project, limits: *limits, trust: trust.clone() };
                slot.insert(Engine::open(options, progress)?)
            }
        };
        Ok(engine.snapshot())
    }

    fn workspace(&self, call: &Call) -> Result<Workspace> {
        Ok(Workspace::new(&self.location(call)?.environment(self.options.use_cache)?)?)
    }

    /// The built modules that `module` names, or else the server's own.
    pub fn modules(&self, module: Option<&str>, call: &Call) -> Result<Modules> {
        Ok(match module {
            Some(name) => Modules::Named(vec![module_path(name, &self.workspace(call)?)?]),
            None => self.options.modules.clone(),
        })
    }

    /// Calls `work` at `address`. A module that was edited since its build is read from its source.
    pub fn at<T>(
        &self,
        address: Address,
        call: &Call,
        work: impl FnOnce(Place) -> Result<T>,
    ) -> Result<T> {
        let (Address { module, text, line }, workspace) = (address, self.workspace(call)?);
        let path = module.as_deref().map(|name| module_path(name, &workspace)).transpose()?;
        let source =
            path.as_ref().and_then(|path| Some(workspace.source(path, Package::Root)?.path));
        let is_built = |path: &String| {
            ModuleFiles::find(&workspace, path).is_some_and(|files| {
                let stamp = files.stamp();
                files.package != Package::Root || stamp.edited <= stamp.built
            })
        };
        if text.is_none()
            && line.is_none()
            && (source.is_none() || path.as_ref().is_some_and(is_built))
        {
            let snapshot = self.snapshot(self.modules(module.as_deref(), call)?, call)?;
            call.warn(snapshot.project().warnings.clone());
            return work(Place::Built(&snapshot));
        }
        let read = |path: &Path| std::fs::read_to_string(path).map_err(at_path(path));
        let saved = source.as_deref().map(read).transpose()?.map(|text| as_lean_reads(&text));
        let Some(text) = text.map(|text| as_lean_reads(&text)).or(saved.clone()) else {
            return Err(Error::Arguments(
                "`line` needs `text`, or a `module` whose file exists.".into(),
            ));
        };
        let position = position(&text, line)?;
        let path = path.unwrap_or(UNNAMED_MODULE.into());
        self.in_file(path, text, &saved.unwrap_or_default(), position, call, work)
    }

    fn in_file<T>(
        &self,
        module: String,
        text: String,
        saved: &str,
        position: usize,
        call: &Call,
        work: impl FnOnce(Place) -> Result<T>,
    ) -> Result<T> {
        let imports = UnsavedFile::imports(&text);
        let snapshot = self.snapshot(Modules::Imports(imports), call)?;
        let slot = self.files.get((module.clone(), FileHeader::of(&text).words.join(" ")));
        let wanted = (text.clone(), position);
        slot.wanted.lock().clone_from(&wanted);
        let mut file = call.lock(&slot.file)?;
        file.take_if(|file| !Arc::ptr_eq(&file.snapshot, &snapshot));
        let file = file.get_or_insert_with(|| UnsavedFile::new(snapshot, module));
        file.set_text(text, saved, position);
        call.stage("Elaborating the file", 0);
        file.workers(&call.warm_up(&|| *slot.wanted.lock() != wanted)).warm_up()?;
        call.warn(file.workers(call).outline()?.warnings);
        work(Place::File { file, position })
    }
}

/// The path of the module that `name` stands for: its name, or the path of its file.
fn module_path(name: &str, workspace: &Workspace) -> Result<String> {
    let in_project =
        workspace.root.as_ref().and_then(|root| Path::new(name).strip_prefix(root).ok());
    let path =
        parse(&in_project.map_or(name.into(), |path| path.to_string_lossy()).replace('\\', "/"));
    if path.split('/').any(|part| ["", ".", ".."].contains(&part)) {
        return Err(Error::Arguments(format!(
            "`{name}` is no module of this project. Give a name such as `MyLib.Tree`."
        )));
    }
    Ok(path)
}

/// `text` without a byte order mark, and with plain line feeds.
fn as_lean_reads(text: &str) -> String {
    text.trim_start_matches('\u{feff}').replace("\r\n", "\n")
}

/// The byte at which `line` of `text` ends, or without one, the end of the text.
fn position(text: &str, line: Option<usize>) -> Result<usize> {
    if text.len() > MAX_TEXT_BYTES {
        let limit = count(MAX_TEXT_BYTES as u64);
        return Err(Error::Arguments(format!("the text is longer than {limit} bytes.")));
    }
    let ends = || text.match_indices('\n').map(|(at, _)| at).chain([text.len()]);
    let Some(line) = line else { return Ok(text.len()) };
    line.checked_sub(1).and_then(|index| ends().nth(index)).ok_or_else(|| {
        Error::Arguments(format!("there is no line {line}: they go from 1 to {}.", ends().count()))
    })
}
