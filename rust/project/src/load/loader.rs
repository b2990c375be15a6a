//! Runs the steps of loading in order.

use interesting_base::cache::Table;
use interesting_base::text::list;
use interesting_scoring::facts::Premises;
use interesting_scoring::library::ModuleId;
use interesting_scoring::module_name::display;

use super::facts::FactReader;
use super::freshness;
use super::index::Index;
use super::link::{Linker, library_name};
use super::order::{ScannedModule, imports_first};
use super::scan::{Check, Scanner};
use crate::error::{Error, Result};
use crate::module_files::{ModuleFiles, Stamp};
use crate::workspace::Workspace;

/// A module that was loaded.
pub struct Module {
    /// The module's number in the library.
    pub id: ModuleId,
    /// The module's path and files.
    pub files: ModuleFiles,
    /// The sizes and times that the files had when they were loaded.
    pub stamp: Stamp,
}

/// What loading produces.
pub struct Loaded {
    /// The layers of the library. They may hold more modules than `modules`.
    pub layers: Vec<Table>,
    /// The modules that were asked for and all that they import, imports first.
    pub modules: Vec<Module>,
    /// What the user should know about the scores.
    pub warnings: Vec<String>,
}

/// Loads `roots` and all that they import.
pub fn load(
    workspace: &Workspace,
    roots: &[String],
    premises: Premises,
    check: Check,
    reader: FactReader,
) -> Result<Loaded> {
    let FactReader { cache, extractor, progress } = reader;
    let scan = || {
        let mut index = Index::read(cache);
        let scanner = Scanner { workspace, extractor, cache, check, progress };
        let checked = scanner.scan(roots, &mut index).and_then(|found| {
            let modules = imports_first(found, &index)?;
            freshness::check(workspace, &modules, &mut index, progress).map(|()| modules)
        });
        // Even after an error or a cancellation, what was read so far is worth keeping.
        index.write(cache);
        checked.map(|modules| (modules, index))
    };
    let (scanned, base) = rayon::join(scan, || cache.map(&library_name(premises)));
    let (scanned, mut index) = scanned?;

    let names_where = |condition: &dyn Fn(&ScannedModule) -> bool| {
        let modules = scanned.iter().filter(|module| condition(module));
        Vec::from_iter(modules.map(|module| display(&module.files.path)))
    };
    let no_ilean = names_where(&|module| !index.entry(module.row).is_some_and(|e| e.has_ilean));
    if premises == Premises::Cited && !no_ilean.is_empty() {
        return Err(Error::NoIlean(no_ilean));
    }
    let no_source = names_where(&|module| module.files.source.is_none());
    let mut warnings = Vec::from_iter((!no_source.is_empty()).then(|| {
        format!(
            "no source for {}. Lengths there are estimated from the printed form, and scores \
             that rest on them are marked as approximate.",
            list(&no_source)
        )
    }));

    let linker = Linker { workspace, reader, premises, scanned: &scanned };
    let (layers, ids) = match linker.link(base, &mut index) {
        // Facts that the cache lacks are read from the source too, which may have changed.
        Err(Error::Rebuilding(_)) if check == Check::AllFilesOfRoots => {
            return load(workspace, roots, premises, Check::AllFiles, reader);
        }
        linked => linked?,
    };
    warnings.extend(cache.failure().map(str::to_owned));
    let module = |(ScannedModule { files, stamp, .. }, id)| Module { id, files, stamp };
    Ok(Loaded { layers, modules: scanned.into_iter().zip(ids).map(module).collect(), warnings })
}
