//! Finds the modules that some roots import, and brings their entries in the index up to date.

use interesting_base::cache::Cache;
use interesting_base::progress::Progress;
use interesting_scoring::module_name::{display, parse};
use rayon::prelude::*;

use super::index::{Entry, Index, Row};
use crate::error::{Error, Result};
use crate::formats::trace::{Trace, source_hash};
use crate::module_files::{ModuleFiles, Stamp};
use crate::programs::Extractor;
use crate::workspace::{Package, Workspace};

/// Which of a module's files must be unchanged for its entry in the index to hold.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Check {
    /// All of them, so that an edit since the build is noticed.
    AllFiles,
    /// All of them for a root. For another module, only the `.olean` file, which is what Lean reads.
    AllFilesOfRoots,
}

/// A module that is built.
pub struct FoundModule {
    pub files: ModuleFiles,
    pub stamp: Stamp,
}

/// What was read from a module's files. The modules that it names have no rows yet.
struct Reading {
    content: u64,
    /// The paths of the direct imports, unless the index has them.
    imports: Option<Vec<String>>,
    edited: bool,
    trace: Trace,
}

/// Finds modules in a workspace.
pub struct Scanner<'a> {
    pub workspace: &'a Workspace,
    pub extractor: &'a Extractor,
    pub cache: &'a Cache,
    pub check: Check,
    pub progress: &'a dyn Progress,
}

/// The rows that a walk along imports has reached, in the order in which it did.
#[derive(Clone, Default)]
struct Reached {
    rows: Vec<Row>,
    has: Vec<bool>,
}

impl Reached {
    fn add(&mut self, rows: &[Row], index: &Index) {
        self.has.resize(index.len(), false);
        self.rows.extend(rows.iter().filter(|&&row| !std::mem::replace(&mut self.has[row], true)));
    }
}

impl Scanner<'_> {
    /// By row, `roots` and all that they import. `index` then has an entry of each.
    pub fn scan(&self, roots: &[String], index: &mut Index) -> Result<Vec<Option<FoundModule>>> {
        self.progress.stage("Finding modules", 0);
        let mut reached = Reached::default();
        reached.add(&Vec::from_iter(roots.iter().map(|root| index.row(root))), index);
        let mut found = self.unchanged(&reached, index)?;
        let (mut done, mut missing) = (0, Vec::new());
        while done < reached.rows.len() {
            let level = reached.rows[done..].to_vec();
            done = reached.rows.len();
            found.resize_with(index.len(), || None);
            let changed = Vec::from_iter(level.iter().copied().filter(|&row| found[row].is_none()));
            let read = changed.par_iter().with_min_len(2).map(|&row| self.read(row, index));
            for (read, row) in read.collect::<Vec<_>>().into_iter().zip(changed) {
                match read? {
                    Some((module, reading)) => {
                        record(row, found[row].insert(module), reading, index)
                    }
                    None => missing.push(row),
                }
            }
            for row in level {
                let Some(module) = &found[row] else { continue };
                // The project's folder may have moved.
                index.restamp(row, module.stamp.hashes);
                reached.add(index.imports(row), index);
            }
        }
        if !missing.is_empty() {
            return Err(self.explain_missing(&missing, &reached.rows, index));
        }
        found.iter_mut().zip(reached.has).filter(|pair| !pair.1).for_each(|pair| *pair.0 = None);
        Ok(found)
    }

    /// By row, the modules whose entries still hold, among those that `roots` imported last time.
    /// One parallel pass over all of them is quicker than a pass for each level of imports.
    fn unchanged(&self, roots: &Reached, index: &Index) -> Result<Vec<Option<FoundModule>>> {
        let (mut reached, mut done) = (roots.clone(), 0);
        while let Some(&row) = reached.rows.get(done) {
            reached.add(index.imports(row), index);
            done += 1;
        }
        let find = |(row, &is_reached): (Row, &bool)| {
            let entry = index.entry(row).filter(|_| is_reached && !self.progress.cancelled())?;
            let (path, known) = (index.path(row), entry.stamp?);
            let is_olean_enough = self.check == Check::AllFilesOfRoots
                && !roots.has[row]
                && !entry.edited
                && entry.has_ilean;
            let (files, stamp) = is_olean_enough
                .then(|| ModuleFiles::with_same_olean(self.workspace, path, known))
                .flatten()
                .or_else(|| ModuleFiles::stamped(self.workspace, path))?;
            (stamp.hashes.all == known.all).then_some(FoundModule { files, stamp })
        };
        let unchanged = reached.has.par_iter().enumerate().map(find).collect();
        self.progress.check_cancelled()?;
        Ok(unchanged)
    }

    /// Reads the files of the module in `row`, if it is built.
    fn read(&self, row: Row, index: &Index) -> Result<Option<(FoundModule, Reading)>> {
        self.progress.check_cancelled()?;
        self.progress.step();
        let Some((files, stamp)) = ModuleFiles::stamped(self.workspace, index.path(row)) else {
            return Ok(None);
        };
        let content = if self.cache.is_enabled() { files.content_hash()? } else { 0 };
        let trace = Trace::read(&files.built("trace"));
        let edited = match trace.source {
            Some((_, built)) => {
                files.read_source()?.is_some_and(|text| source_hash(&text) != built)
            }
            None => files.package != Package::Toolchain && stamp.edited > stamp.built,
        };
        let is_same = index.entry(row).is_some_and(|known| known.content == content);
        let imports = (!is_same).then(|| self.extractor.imports(&files, self.progress));
        let reading = Reading { content, imports: imports.transpose()?, edited, trace };
        Ok(Some((FoundModule { files, stamp }, reading)))
    }

    /// The error for imports that are not built: either their source is gone, or they need a build.
    fn explain_missing(&self, missing: &[Row], reached: &[Row], index: &Index) -> Error {
        let name = |row: Row| display(index.path(row));
        let first = |condition: &dyn Fn(&str) -> bool| {
            missing.iter().copied().find(|&row| condition(index.path(row)))
        };
        if let Some(cached) = first(&|path| self.workspace.is_only_in_artifact_cache(path)) {
            return Error::InArtifactCache(name(cached));
        }
        let gone = first(&|path| self.workspace.source(path, Package::Root).is_none());
        let importer = |gone| {
            reached
                .iter()
                .find(|&row| !missing.contains(row) && index.imports(*row).contains(&gone))
        };
        match gone.zip(gone.and_then(importer)) {
            Some((gone, importer)) => {
                Error::MissingImport { module: name(gone), importer: name(*importer) }
            }
            None => Error::Unbuilt(missing.iter().copied().map(name).collect()),
        }
    }
}

/// Puts what was read of `module` into its `row`.
fn record(row: Row, module: &FoundModule, reading: Reading, index: &mut Index) {
    let Reading { content, imports, edited, trace: Trace { interface, .. } } = reading;
    let (imports, confirmed_fresh) = match imports {
        Some(paths) => (paths.iter().map(|path| index.row(path)).collect(), None),
        None => {
            let confirmed = index.entry(row).and_then(|same| same.confirmed_fresh);
            (index.imports(row).into(), confirmed)
        }
    };
    let requires = interface.requires.iter().map(|(name, hash)| (index.row(&parse(name)), *hash));
    let entry = Entry {
        stamp: module.stamp.settled.then_some(module.stamp.hashes),
        content,
        imports,
        edited,
        has_ilean: module.files.built("ilean").is_file(),
        provides: interface.provides,
        requires: requires.collect(),
        confirmed_fresh,
    };
    index.set(row, entry);
}
