//! Opens a project, and reloads it after a build.

use std::sync::Arc;

use interesting_base::progress::Progress;
use interesting_project::{Project, ProjectOptions};
use interesting_search::workers::{Limits, Trust};
use parking_lot::{Mutex, RwLock};

use crate::error::Result;
use crate::snapshot::Snapshot;

/// What an [`Engine`] loads, and what its workers may use.
#[derive(Clone)]
pub struct EngineOptions {
    /// The project, and which of its modules to load.
    pub project: ProjectOptions,
    /// The limits of the workers that prove and check statements.
    pub limits: Limits,
    /// What their guard admits beyond its own lists.
    pub trust: Trust,
}

/// A loaded project, which can follow the project's later builds.
///
/// Requests go to a [`Snapshot`], as in `engine.snapshot().score(&request, progress)`. So a request
/// that is under way, and its answer, are not disturbed by [`Self::refresh`].
pub struct Engine {
    options: EngineOptions,
    current: RwLock<Arc<Snapshot>>,
    /// Held during a refresh, so that an older load cannot replace a newer one.
    refreshing: Mutex<()>,
}

impl Engine {
    /// Loads the project. It fails if the project's build is missing or stale.
    pub fn open(options: EngineOptions, progress: &dyn Progress) -> Result<Self> {
        let project = Project::load(&options.project, progress)?;
        let snapshot = Snapshot::new(project, options.limits, options.trust.clone());
        Ok(Self { options, current: RwLock::new(Arc::new(snapshot)), refreshing: Mutex::new(()) })
    }

    /// The project as it was when it was last loaded.
    pub fn snapshot(&self) -> Arc<Snapshot> {
        Arc::clone(&self.current.read())
    }

    /// Loads the project again, and tells whether it has changed. If it has not, the snapshot stays,
    /// with its warm workers. After an error, such as a stale build, the old snapshot stays too.
    pub fn refresh(&self, progress: &dyn Progress) -> Result<bool> {
        let _refreshing = self.refreshing.lock();
        let project = Project::load(&self.options.project, progress)?;
        let changed = !self.snapshot().project().is_same_build(&project);
        if changed {
            *self.current.write() =
                Arc::new(Snapshot::new(project, self.options.limits, self.options.trust.clone()));
        }
        Ok(changed)
    }
}
