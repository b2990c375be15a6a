//! Finds a tool that fits a project's Lean. Only the Lean that wrote an `.olean` file can
//! read it, so unless the one beside this program does, the project's Lake builds one from source.

use std::env::{self, consts::EXE_SUFFIX};
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use super::lake;
use super::workspace::Workspace;
use crate::atomic;
use crate::error::{Error, Result};
use crate::watch::Watch;

/// A Lean program of this package.
#[derive(Clone, Copy)]
pub struct Tool {
    /// Its target in the lakefile.
    pub role: &'static str,
    executable: &'static str,
    root: &'static str,
    building: &'static str,
}

pub const EXTRACTOR: Tool = Tool {
    role: "extractor",
    executable: "interesting-extract",
    root: "Extractor",
    building: "Building the extractor with this project's Lean, once",
};

pub const SEARCHER: Tool = Tool {
    role: "searcher",
    executable: "interesting-search",
    root: "Searcher",
    building: "Building the searcher with this project's Lean, once",
};

/// The path and the text of each file of the tools, which `rust/build.rs` lists.
const SOURCES: &[(&str, &str)] = &include!(concat!(env!("OUT_DIR"), "/sources.rs"));

/// The Lean that this release was made and tested with.
pub fn our_lean() -> &'static str {
    include_str!("../../../lean-toolchain").trim().rsplit(":v").next().unwrap_or_default()
}

/// A tool that was found.
pub struct Program {
    pub path: PathBuf,
    /// Where it lives, if it could be kept nowhere.
    _folder: Option<TempDir>,
}

/// The commit of the Lean that wrote `olean`, which ends its header.
fn writer(olean: &Path) -> Option<String> {
    let mut header = [0; 80];
    File::open(olean).and_then(|mut file| file.read_exact(&mut header)).ok()?;
    Some(str::from_utf8(&header[40..]).ok()?.trim_end_matches('\0').into())
}

/// The `tool` for `workspace`. `bin` is this package's folder of executables.
pub fn provide(
    tool: Tool,
    bin: &Path,
    workspace: &Workspace,
    watch: &dyn Watch,
) -> Result<Program> {
    let Tool { role, executable, building, .. } = tool;
    let file = format!("{executable}{EXE_SUFFIX}");
    let theirs = &workspace.lean_commit;
    if writer(&bin.join("../lib/lean/Interesting/Extractor.olean")).as_ref() == Some(theirs) {
        return Ok(Program { path: bin.join(file), _folder: None });
    }
    let identity = xxhash_rust::xxh3::xxh3_64(
        format!("{:?}", (theirs, workspace.sysroot(), SOURCES)).as_bytes(),
    );
    let home = workspace.root.as_ref().map(|root| root.join(".lake").join(executable));
    let kept = home.as_ref().map(|home| home.join(format!("{identity:016x}{EXE_SUFFIX}")));
    if let Some(path) = kept.clone().filter(|kept| kept.is_file()) {
        return Ok(Program { path, _folder: None });
    }

    watch.stage(building, 0);
    let folder = lay_out(tool).map_err(Error::at(env::temp_dir()))?;
    lake::build_with(workspace.sysroot(), folder.path()).map_err(|reason| Error::ForeignLean {
        role,
        theirs: workspace.lean_version(),
        ours: our_lean(),
        reason,
    })?;
    let path = folder.path().join(".lake/build/bin").join(file);
    // Those of earlier toolchains are large. If this one cannot be kept, it is built again next time.
    for old in home.iter().flat_map(fs::read_dir).flatten().flatten().map(|entry| entry.path()) {
        let _ = (Some(&old) != kept.as_ref()).then(|| fs::remove_file(old));
    }
    let _ = kept.map(|kept| atomic::copy(&path, &kept));
    Ok(Program { path, _folder: Some(folder) })
}

fn lay_out(Tool { executable, root, .. }: Tool) -> io::Result<TempDir> {
    let folder = tempfile::tempdir()?;
    let lakefile = format!(
        r#"name = "tool"
defaultTargets = ["{executable}"]
lean_lib = [{{ name = "Interesting", moreLeancArgs = ["-O1"] }}]
lean_exe = [{{ name = "{executable}", root = "Interesting.{root}", supportInterpreter = true }}]
"#
    );
    for (path, text) in SOURCES.iter().copied().chain([("lakefile.toml", &*lakefile)]) {
        let path = folder.path().join(path);
        path.parent().map(fs::create_dir_all).transpose()?;
        fs::write(path, text)?;
    }
    Ok(folder)
}
