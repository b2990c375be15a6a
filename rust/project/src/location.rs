//! Where a project is, and the search paths that Lake gives its programs there.

use std::env;
use std::path::{Path, PathBuf};

use interesting_base::error::at_path;
use serde::{Deserialize, Serialize};

use crate::error::Result;
use crate::lake;
use crate::lake_answers::{Sources, project_cache, remembered};

/// Where a project is.
#[derive(Clone, Debug)]
pub enum Location {
    /// In this folder. Lake is asked for the search paths, unless the cache has its answer.
    Folder(PathBuf),
    /// Wherever these search paths point.
    Environment(LakeEnvironment),
}

/// The variables of `lake env` that describe a project.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct LakeEnvironment {
    /// `LEAN_PATH`: the folders of built modules.
    pub(crate) built: Vec<PathBuf>,
    /// `LEAN_SRC_PATH`: the folders of sources.
    pub(crate) sources: Vec<PathBuf>,
    /// `LEAN_GITHASH`: the commit of the project's Lean.
    pub(crate) lean_commit: String,
}

impl Location {
    /// The project that this process was started in. `lake exe` and `lake serve` describe it in the
    /// environment. Under `lake build`, or with no Lake at all, only its folder is known.
    pub fn of_this_process() -> Result<Self> {
        let inherited = LakeEnvironment::new(|name| env::var_os(name).unwrap_or_default());
        if !inherited.sources.is_empty() && inherited.toolchain().is_some() {
            return Ok(Self::Environment(inherited));
        }
        let here = env::current_dir().map_err(at_path("."))?;
        Ok(Self::Folder(inherited.root().or_else(|| lakefile_folder(&here)).unwrap_or(here)))
    }

    /// The project's search paths, from Lake if they are not known. Unless `use_cache`, an answer
    /// from an earlier run does not count.
    pub fn environment(&self, use_cache: bool) -> Result<LakeEnvironment> {
        let folder = match self {
            Self::Environment(environment) => return Ok(environment.clone()),
            Self::Folder(folder) => folder,
        };
        let is_kept = use_cache && lakefile_folder(folder).as_ref() == Some(folder);
        remembered(&project_cache(is_kept.then_some(folder)), folder, "environment", || {
            let lines = lake::environment(folder)?;
            let environment = LakeEnvironment::new(|name| {
                let value = lines.lines().find_map(|l| l.strip_prefix(name)?.strip_prefix('='));
                value.unwrap_or_default().into()
            });
            let packages = environment.built.iter().filter(|built| !is_toolchain(built));
            let sources = Sources {
                packages: packages.filter_map(|built| lakefile_folder(built)).collect(),
                sysroot: environment.toolchain().map(|toolchain| sysroot(toolchain).into()),
            };
            Ok((environment, sources))
        })
    }
}

impl LakeEnvironment {
    fn new(variable: impl Fn(&str) -> std::ffi::OsString) -> Self {
        let folders = |name| {
            let list = variable(name);
            env::split_paths(&list).filter_map(|path| std::path::absolute(path).ok()).collect()
        };
        Self {
            built: folders("LEAN_PATH"),
            sources: folders("LEAN_SRC_PATH"),
            lean_commit: variable("LEAN_GITHASH").to_string_lossy().into(),
        }
    }

    /// The folder of the root package's lakefile. A toolchain alone has none.
    pub fn root(&self) -> Option<PathBuf> {
        lakefile_folder(self.root_build()?)
    }

    /// The root package's folder of built modules, which Lake lists just before the toolchain's.
    pub(crate) fn root_build(&self) -> Option<&PathBuf> {
        self.built.iter().take_while(|folder| !is_toolchain(folder)).last()
    }

    /// The toolchain's folder of built modules.
    pub(crate) fn toolchain(&self) -> Option<&PathBuf> {
        self.built.iter().find(|folder| is_toolchain(folder))
    }
}

/// The folder that a toolchain is installed in, given its folder of built modules.
pub(crate) fn sysroot(toolchain: &Path) -> &Path {
    toolchain.ancestors().nth(2).unwrap_or(toolchain)
}

fn is_toolchain(folder: &Path) -> bool {
    folder.join("Init.olean").is_file()
}

/// The nearest folder at or above `folder` that has a lakefile.
fn lakefile_folder(folder: &Path) -> Option<PathBuf> {
    let has_lakefile = |folder: &&Path| {
        ["lakefile.lean", "lakefile.toml"].iter().any(|name| folder.join(name).is_file())
    };
    folder.ancestors().find(has_lakefile).map(Path::to_owned)
}
