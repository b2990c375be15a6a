//! The open file's imports. They are loaded once, since Lean's own never change in a process.

use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::{Duration, SystemTime};

use rustc_hash::FxHashMap;
use serde::Deserialize;

use crate::error::{Error, Result};
use crate::facts::Premises;
use crate::library::ModuleId;
use crate::lock::lock;
use crate::project::name::display;
use crate::project::{Session, Workspace};
use crate::watch::Watch;

/// One for each view of the premises.
static LOADED: [Mutex<Option<Arc<Loaded>>>; 2] = [const { Mutex::new(None) }; 2];

/// What Lean says of the imports.
#[derive(Deserialize)]
pub struct Imports {
    /// The modules in the file's header.
    pub direct: Vec<String>,
    /// The modules that the file or the query refer to, which this package alone may import.
    pub needed: Vec<String>,
    /// How many milliseconds ago Lean read them.
    age: u64,
    /// This package's folder of executables.
    pub bin: PathBuf,
}

/// A session, and its modules by path.
pub struct Loaded {
    pub session: Session,
    pub workspace: Workspace,
    ids: FxHashMap<String, ModuleId>,
}

impl Loaded {
    /// The numbers of those of `paths` that are loaded.
    pub fn ids(&self, paths: &[String]) -> Vec<ModuleId> {
        paths.iter().filter_map(|path| self.ids.get(path).copied()).collect()
    }
}

/// Whether `module` belongs to this package.
pub fn is_ours(module: &str) -> bool {
    crate::project::name::is_under(module, "Interesting")
}

impl Imports {
    /// Loads them, unless an earlier query did.
    pub fn load(&self, view: Premises, watch: &dyn Watch) -> Result<Arc<Loaded>> {
        let now = SystemTime::now();
        let roots = || self.direct.iter().filter(|module| !is_ours(module)).chain(&self.needed);
        watch.stage("Waiting for another command", 0);
        let mut slot = lock(&LOADED[view as usize]);
        let serves = |loaded: &&Arc<Loaded>| {
            loaded.session.is_intact() && roots().all(|root| loaded.ids.contains_key(root))
        };
        if let Some(loaded) = slot.as_ref().filter(serves) {
            return Ok(Arc::clone(loaded));
        }
        watch.check()?;
        let (workspace, roots) = (Workspace::discover()?, Vec::from_iter(roots().cloned()));
        let session =
            Session::open(&workspace, &self.bin, &workspace.cache(), &roots, view, watch)?;

        let since =
            now.checked_sub(Duration::from_millis(self.age)).unwrap_or(now)..SystemTime::now();
        let rebuilt =
            session.modules.iter().filter(|m| m.stamp.built.is_some_and(|t| since.contains(&t)));
        let rebuilt: Vec<_> = rebuilt.map(|module| display(&module.path)).collect();
        if !rebuilt.is_empty() {
            return Err(Error::ImportsRebuilt(rebuilt));
        }
        let ids = session.modules.iter().map(|module| (module.path.clone(), module.id)).collect();
        Ok(Arc::clone(slot.insert(Arc::new(Loaded { session, workspace, ids }))))
    }
}
