//! Finds a Lean program that fits a project. Only the Lean that wrote an `.olean` file can read it,
//! so if the installed program is of another Lean, the project's Lake builds one from source.

use std::env::{self, consts::EXE_SUFFIX};
use std::path::{Path, PathBuf};
use std::{fs, io};

use interesting_base::atomic;
use interesting_base::error::at_path;
use interesting_base::progress::Progress;
use tempfile::TempDir;

use crate::error::{Error, Result};
use crate::formats::{SUPPORTED_LEAN, olean};
use crate::lake;
use crate::workspace::Workspace;

/// The path and the text of each source file of this package's Lean programs.
pub type LeanSources = &'static [(&'static str, &'static str)];

/// Where this package's Lean programs come from.
#[derive(Clone)]
pub struct Installation {
    /// The package's folder of executables.
    pub bin: PathBuf,
    /// What to build the programs from for a project with another Lean. `None` if the project's own
    /// Lake has built those in `bin`.
    pub sources: Option<LeanSources>,
}

/// One of this package's Lean programs.
#[derive(Clone, Copy)]
pub struct Program {
    /// The program's target in the lakefile.
    pub(super) target: &'static str,
    executable: &'static str,
    main_module: &'static str,
    /// The stage that is shown while it is built.
    build_stage: &'static str,
}

/// The program that reads `.olean` files.
pub const EXTRACTOR: Program = Program {
    target: "extractor",
    executable: "interesting-extract",
    main_module: "Interesting.Extractor",
    build_stage: "Building the extractor with this project's Lean, once",
};

/// The program that searches for conjectures and proofs.
pub const SEARCHER: Program = Program {
    target: "searcher",
    executable: "interesting-search",
    main_module: "Interesting.Searcher",
    build_stage: "Building the searcher with this project's Lean, once",
};

/// The executable file of a [`Program`].
pub struct Executable {
    pub path: PathBuf,
    /// The folder that it was just built in, which must outlive its use.
    _build: Option<TempDir>,
}

impl Installation {
    /// The sources to build the programs from, if those in `bin` do not fit the Lean of `workspace`.
    fn sources_for(&self, workspace: &Workspace) -> Option<LeanSources> {
        let built_by =
            olean::lean_commit(&self.bin.join("../lib/lean/Interesting/Extractor.olean"));
        self.sources.filter(|_| built_by.as_ref() != Some(&workspace.lean_commit))
    }

    /// Whether `program` can be started for `workspace` with no build.
    pub fn is_built(&self, program: Program, workspace: &Workspace) -> bool {
        self.sources_for(workspace).is_none_or(|sources| {
            stored_path(program, workspace, sources).is_some_and(|path| path.is_file())
        })
    }

    /// The executable of `program` for `workspace`, which is built if need be.
    pub(super) fn executable(
        &self,
        program: Program,
        workspace: &Workspace,
        progress: &dyn Progress,
    ) -> Result<Executable> {
        let file = format!("{}{EXE_SUFFIX}", program.executable);
        let Some(sources) = self.sources_for(workspace) else {
            return Ok(Executable { path: self.bin.join(file), _build: None });
        };
        let stored = stored_path(program, workspace, sources);
        if let Some(path) = stored.clone().filter(|path| path.is_file()) {
            return Ok(Executable { path, _build: None });
        }

        progress.stage(program.build_stage, 0);
        let build = write_package(program, sources).map_err(at_path(env::temp_dir()))?;
        lake::build_with(workspace.sysroot(), build.path()).map_err(|reason| {
            Error::ForeignLean {
                role: program.target,
                theirs: workspace.lean_version(),
                ours: *SUPPORTED_LEAN,
                reason,
            }
        })?;
        let path = build.path().join(".lake/build/bin").join(file);
        stored.inspect(|stored| store(&path, stored));
        Ok(Executable { path, _build: Some(build) })
    }
}

/// Where `program` is kept once it is built from `sources` for `workspace`, if that has a project.
fn stored_path(program: Program, workspace: &Workspace, sources: LeanSources) -> Option<PathBuf> {
    let inputs = format!("{:?}", (&workspace.lean_commit, workspace.sysroot(), sources));
    let name = format!("{:016x}{EXE_SUFFIX}", xxhash_rust::xxh3::xxh3_64(inputs.as_bytes()));
    Some(workspace.root.as_ref()?.join(".lake").join(program.executable).join(name))
}

/// Keeps the executable `built` as `stored`, in place of those for earlier toolchains, which are
/// large. If that fails, it is only built again next time.
fn store(built: &Path, stored: &Path) {
    let entries = stored.parent().into_iter().flat_map(fs::read_dir).flatten().flatten();
    for old in entries.map(|entry| entry.path()).filter(|old| old != stored) {
        let _ = fs::remove_file(old);
    }
    let _ = atomic::copy(built, stored);
}

/// Writes a temporary Lake package that builds `program`.
fn write_package(program: Program, sources: LeanSources) -> io::Result<TempDir> {
    let Program { executable, main_module, .. } = program;
    let folder = tempfile::tempdir()?;
    let lakefile = format!(
        r#"name = "tool"
defaultTargets = ["{executable}"]
lean_lib = [{{ name = "Interesting", moreLeancArgs = ["-O1"] }}]
lean_exe = [{{ name = "{executable}", root = "{main_module}", supportInterpreter = true }}]
"#
    );
    for (path, text) in sources.iter().copied().chain([("lakefile.toml", &*lakefile)]) {
        let path = folder.path().join(path);
        path.parent().map(fs::create_dir_all).transpose()?;
        fs::write(path, text)?;
    }
    Ok(folder)
}
