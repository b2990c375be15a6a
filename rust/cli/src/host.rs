//! Opens the engine on the project that this process was started in.

use std::sync::Arc;

use interesting_base::error::at_path;
use interesting_base::progress::Progress;
use interesting_engine::{Engine, EngineOptions, Snapshot};
use interesting_project::programs::{Installation, LeanSources};
use interesting_project::{Location, Modules, ProjectOptions};
use interesting_scoring::facts::Premises;
use interesting_search::workers::{Limits, Trust};

use crate::error::Result;

/// What a verb loads.
pub struct Load {
    pub modules: Modules,
    pub premises: Premises,
    pub use_cache: bool,
    pub limits: Limits,
    pub trust: Trust,
}

impl Load {
    /// `modules` with cited premises, the cache, and one worker.
    pub fn new(modules: Modules) -> Self {
        Self {
            modules,
            premises: Premises::Cited,
            use_cache: true,
            limits: Limits::SINGLE,
            trust: Trust::default(),
        }
    }
}

/// This program, as it is installed.
#[derive(Clone, Copy)]
pub struct Host {
    pub sources: LeanSources,
}

impl Host {
    /// Where the Lean programs are: beside this executable.
    pub fn installation(self) -> Result<Installation> {
        let program = std::env::current_exe().and_then(std::fs::canonicalize);
        let program = program.map_err(at_path("interesting"))?;
        let bin = program.parent().unwrap_or(&program).into();
        Ok(Installation { bin, sources: Some(self.sources) })
    }

    /// Loads the project that this process was started in.
    pub fn open(self, load: Load, progress: &dyn Progress) -> Result<Arc<Snapshot>> {
        self.open_at(Location::of_this_process()?, load, progress)
    }

    /// Loads the project at `location`.
    pub fn open_at(
        self,
        location: Location,
        Load { modules, premises, use_cache, limits, trust }: Load,
        progress: &dyn Progress,
    ) -> Result<Arc<Snapshot>> {
        let installation = self.installation()?;
        let project = ProjectOptions { location, installation, modules, premises, use_cache };
        Ok(Engine::open(EngineOptions { project, limits, trust }, progress)?.snapshot())
    }
}
