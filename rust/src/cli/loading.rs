//! From the options that the verbs share to a loaded project.

use std::path::PathBuf;

use super::args::Loading;
use super::progress::Progress;
use crate::cache::Cache;
use crate::error::{Error, Result};
use crate::project::{Extractor, Loaded, Session, Targets, Workspace};

/// The folder of this executable.
pub fn bin() -> Result<PathBuf> {
    let program = std::env::current_exe().and_then(std::fs::canonicalize);
    let program = program.map_err(Error::at("interesting"))?;
    Ok(program.parent().unwrap_or(&program).into())
}

/// Loads what `args` ask for, and hands it to `work`, with the bar that it must end before it prints.
pub fn with<T>(
    workspace: &Workspace,
    args: &Loading,
    work: impl FnOnce(&Loaded, &Progress) -> Result<T>,
) -> Result<T> {
    with_more(workspace, args, &[], work)
}

/// The same with all of `Init`, which a plain Lean file imports even if the modules do not.
pub fn with_prelude<T>(
    workspace: &Workspace,
    args: &Loading,
    work: impl FnOnce(&Loaded, &Progress) -> Result<T>,
) -> Result<T> {
    with_more(workspace, args, &["Init".into()], work)
}

fn with_more<T>(
    workspace: &Workspace,
    args: &Loading,
    more: &[String],
    work: impl FnOnce(&Loaded, &Progress) -> Result<T>,
) -> Result<T> {
    let (progress, bin) = (&Progress::new(), &bin()?);
    let targets = &Targets::new(workspace, &args.modules)?;
    let cache = &if args.no_cache { Cache::new(None) } else { workspace.cache() };
    let roots = [&targets.roots(), more].concat();
    let session = &Session::open(workspace, bin, cache, &roots, args.premises, progress)?;
    let (library, extractor) = (&session.library()?, Extractor::new(bin, workspace, progress));
    work(&Loaded::new((workspace, targets), (session, library), cache, extractor), progress)
}
