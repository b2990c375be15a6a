//! Runs Lake: for search paths, for the configuration, and to check or make a build.

use std::env;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use interesting_base::cache::Cache;
use interesting_base::error::at_path;

use crate::error::{Error, Result};
use crate::lake_answers::{Sources, remembered};

/// Lake's exit code when `--no-build` finds something to build.
const OUT_OF_DATE: i32 = 3;

/// The Lake that started this process, or the one beside this Lean, or the one on `PATH`.
pub fn program() -> PathBuf {
    let name = format!("lake{}", env::consts::EXE_SUFFIX);
    let beside = || Some(env::current_exe().ok()?.with_file_name(&name)).filter(|p| p.is_file());
    env::var_os("LAKE").map(PathBuf::from).or_else(beside).unwrap_or_else(|| name.clone().into())
}

fn command(lake: &Path, folder: &Path, verb: &str) -> Command {
    let mut command = Command::new(lake);
    command.args(["--keep-toolchain", verb]).current_dir(folder);
    command.env_remove("LEAN_PATH").env_remove("LEAN_SRC_PATH");
    command
}

/// Runs `lake verb args` in `folder`. Any exit code other than 0 and `allowed_code` is an error.
fn run(folder: &Path, verb: &str, args: &[impl AsRef<OsStr>], allowed_code: i32) -> Result<Output> {
    let failed = |reason: String| Error::Lake { command: verb.into(), reason };
    let output = command(&program(), folder, verb)
        .args(args)
        .output()
        .map_err(|error| failed(format!("{error}. Is Lean installed, with `lake` on PATH?")))?;
    if output.status.success() || output.status.code() == Some(allowed_code) {
        Ok(output)
    } else {
        Err(failed(String::from_utf8_lossy(&output.stderr).trim().into()))
    }
}

/// The output of `lake env` in `folder`: a line `NAME=value` for each variable.
pub fn environment(folder: &Path) -> Result<String> {
    Ok(String::from_utf8_lossy(&run(folder, "env", &[""; 0], 0)?.stdout).into_owned())
}

/// Whether Lake considers these `modules` up to date.
pub fn is_built(root: &Path, modules: &[String]) -> Result<bool> {
    let targets = modules.iter().map(|module| format!("+{module}"));
    let args: Vec<_> = ["--no-build".into(), "--quiet".into()].into_iter().chain(targets).collect();
    Ok(run(root, "build", &args, OUT_OF_DATE)?.status.success())
}

/// Builds `target` of the project at `root`.
pub fn build(root: &Path, target: &str) -> Result<()> {
    let output = command(&program(), root, "build").args(["--quiet", target]).output();
    build_errors(output)
        .map_err(|reason| Error::Lake { command: format!("build {target}"), reason })
}

/// Builds the package in `folder` with the toolchain at `sysroot`, or returns the first errors.
pub fn build_with(sysroot: &Path, folder: &Path) -> std::result::Result<(), String> {
    build_errors(command(&sysroot.join("bin/lake"), folder, "build").arg("--quiet").output())
}

/// Fails with the first lines of the log, unless the `output` is that of a successful build.
fn build_errors(output: std::io::Result<Output>) -> std::result::Result<(), String> {
    const MAX_LOG_LINES: usize = 12;
    let Output { status, stdout, stderr } = output.map_err(|error| error.to_string())?;
    let log = [stdout, stderr].concat();
    let log = String::from_utf8_lossy(&log);
    let lines = log.lines().filter(|line| !line.starts_with("trace:")).take(MAX_LOG_LINES);
    status.success().then_some(()).ok_or_else(|| Vec::from_iter(lines).join("\n"))
}

/// The configuration of the package at `root`, in TOML.
pub fn configuration(root: &Path, cache: &Cache) -> Result<String> {
    let read = |path: &Path| Ok(std::fs::read_to_string(path).map_err(at_path(path))?);
    if !root.join("lakefile.lean").exists() {
        return read(&root.join("lakefile.toml"));
    }
    remembered(cache, root, "configuration", || {
        let folder = tempfile::tempdir().map_err(at_path(env::temp_dir()))?;
        let translated = folder.path().join("lakefile.toml");
        run(root, "translate-config", &[OsStr::new("toml"), translated.as_os_str()], 0)?;
        Ok((read(&translated)?, Sources { packages: Vec::new(), sysroot: None }))
    })
}
