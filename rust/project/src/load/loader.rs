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
use super::scan::{ScannedModule, Scanner};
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
    reader: FactReader,
) -> Result<Loaded> {
    let FactReader { cache, extractor, progress } = reader;
    let (mut index, base) =
        rayon::join(|| Index::read(cache), || cache.map(&library_name(premises)));
    let scanned = Scanner { workspace, extractor, cache, progress }.scan(roots, &mut index);
    let checked = scanned.and_then(|modules| {
        freshness::check(workspace, &modules, &mut index, progress).map(|()| modules)
    });
    // Even after an error or a cancellation, what was read so far is worth keeping.
    index.write(cache);
    let scanned = checked?;

    let names_where = |condition: &dyn Fn(&ModuleFiles) -> bool| {
        let files = scanned.iter().map(|module| &module.files).filter(|files| condition(files));
        Vec::from_iter(files.map(|files| display(&files.path)))
    };
    let no_ilean = names_where(&|files| !index.entries[&files.path].has_ilean);
    if premises == Premises::Cited && !no_ilean.is_empty() {
        return Err(Error::NoIlean(no_ilean));
    }
    let no_source = names_where(&|files| files.source.is_none());
    let mut warnings = Vec::from_iter((!no_source.is_empty()).then(|| {
        format!(
            "no source for {}. Lengths there are estimated from the printed form, and scores \
             that rest on them are marked as approximate.",
            list(&no_source)
        )
    }));

    let (layers, ids) =
        Linker { workspace, reader, premises, scanned: &scanned }.link(base, &mut index)?;
    warnings.extend(cache.failure().map(str::to_owned));
    let module = |(ScannedModule { files, stamp, .. }, id)| Module { id, files, stamp };
    Ok(Loaded { layers, modules: scanned.into_iter().zip(ids).map(module).collect(), warnings })
}
