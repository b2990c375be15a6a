//! The open file's imports. They are loaded once, since Lean's own never change in a process.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use interesting_base::progress::Progress;
use interesting_engine::{Engine, EngineOptions, Snapshot, is_this_package};
use interesting_project::programs::Installation;
use interesting_project::{Location, Module, Modules, ProjectOptions};
use interesting_scoring::facts::Premises;
use interesting_scoring::module_name::display;
use interesting_search::workers::{Limits, Trust};
use parking_lot::Mutex;
use serde::Deserialize;

use crate::error::{Error, Result};

/// The loaded imports, for each kind of [`Premises`].
static LOADED: [Mutex<Option<Arc<Snapshot>>>; 2] = [const { Mutex::new(None) }; 2];

/// What Lean says of the open file's imports.
#[derive(Deserialize)]
pub struct Imports {
    /// The modules in the file's header.
    pub direct: Vec<String>,
    /// Further modules that the file or the query refer to, which may come only with `Interesting`.
    pub needed: Vec<String>,
    /// How many milliseconds ago Lean read the imports.
    age: u64,
    /// This package's folder of executables.
    bin: PathBuf,
}

impl Imports {
    /// Loads the imports, unless an earlier query has.
    pub fn load(&self, premises: Premises, progress: &dyn Progress) -> Result<Arc<Snapshot>> {
        let now = SystemTime::now();
        let direct = || self.direct.iter().filter(|path| !is_this_package(path));
        let roots = || direct().chain(&self.needed);
        progress.stage("Waiting for another command", 0);
        let mut slot = LOADED[premises as usize].lock();
        if let Some(snapshot) = &*slot
            && snapshot.project().is_intact()
            && roots().all(|root| snapshot.project().module_at(root).is_some())
        {
            return Ok(Arc::clone(snapshot));
        }
        progress.check_cancelled()?;
        let project = ProjectOptions {
            location: Location::of_this_process()?,
            installation: Installation { bin: self.bin.clone(), sources: None },
            modules: Modules::LoadedImports(roots().cloned().collect()),
            premises,
            use_cache: true,
        };
        let options = EngineOptions { project, limits: Limits::SINGLE, trust: Trust::default() };
        let snapshot = Engine::open(options, progress)?.snapshot();

        let imported_at = now.checked_sub(Duration::from_millis(self.age)).unwrap_or(now);
        let since = imported_at..SystemTime::now();
        let is_rebuilt = |module: &&Module| module.stamp.built.is_some_and(|t| since.contains(&t));
        let rebuilt = snapshot.project().modules.iter().filter(is_rebuilt);
        let rebuilt = Vec::from_iter(rebuilt.map(|module| display(&module.files.path)));
        if !rebuilt.is_empty() {
            return Err(Error::ImportsRebuilt(rebuilt));
        }
        Ok(Arc::clone(slot.insert(snapshot)))
    }
}
