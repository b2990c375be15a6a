//! Finds the modules that some roots import, and the revision of each.

use std::hash::Hash;

use interesting_base::cache::Cache;
use interesting_base::progress::Progress;
use interesting_scoring::library::Revision;
use interesting_scoring::module_name::display;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use xxhash_rust::xxh3::Xxh3;

use super::index::{Entry, Index};
use crate::error::{Error, Result};
use crate::formats::trace::{Trace, source_hash};
use crate::module_files::{ModuleFiles, Stamp};
use crate::programs::Extractor;
use crate::workspace::{Package, Workspace};

/// A module that was found.
pub struct ScannedModule {
    pub files: ModuleFiles,
    pub stamp: Stamp,
    pub revision: Revision,
    /// The indices of the direct imports, which all come earlier in the list of scanned modules.
    pub imports: Vec<usize>,
}

/// Finds modules in a workspace.
pub struct Scanner<'a> {
    pub workspace: &'a Workspace,
    pub extractor: &'a Extractor,
    pub cache: &'a Cache,
    pub progress: &'a dyn Progress,
}

impl Scanner<'_> {
    /// `roots` and all that they import, imports first. `index` then has an entry of each.
    pub fn scan(&self, roots: &[String], index: &mut Index) -> Result<Vec<ScannedModule>> {
        self.progress.stage("Finding modules", 0);
        let mut seen = FxHashSet::default();
        let mut wave: Vec<_> = roots.iter().filter(|&r| seen.insert(r.clone())).cloned().collect();
        let (mut found, mut missing) = (Vec::new(), Vec::new());
        while !wave.is_empty() {
            let examine = |module: &String| self.examine(module, index.entries.get(module));
            let examined: Vec<_> = wave.par_iter().with_min_len(2).map(examine).collect();
            for (path, examined) in std::mem::take(&mut wave).into_iter().zip(examined) {
                let Some((files, stamp, fresh)) = examined? else {
                    missing.push(path);
                    continue;
                };
                fresh.into_iter().for_each(|entry| index.set(&path, entry));
                for import in &index.entries[&path].imports {
                    if !seen.contains(import) {
                        seen.insert(import.clone());
                        wave.push(import.clone());
                    }
                }
                found.push(ScannedModule {
                    files,
                    stamp,
                    revision: Revision::default(),
                    imports: Vec::new(),
                });
            }
        }
        if missing.is_empty() {
            sort_imports_first(found, index)
        } else {
            Err(self.explain_missing(missing, &found, index))
        }
    }

    /// The files of `module`, and a new entry if the `known` one does not describe them.
    fn examine(
        &self,
        module: &str,
        known: Option<&Entry>,
    ) -> Result<Option<(ModuleFiles, Stamp, Option<Entry>)>> {
        self.progress.check_cancelled()?;
        self.progress.step();
        let Some((files, stamp)) = ModuleFiles::stamped(self.workspace, module) else {
            return Ok(None);
        };
        if known.is_some_and(|known| known.stamp == Some(stamp.hash)) {
            return Ok(Some((files, stamp, None)));
        }
        let content = if self.cache.is_enabled() { files.content_hash()? } else { 0 };
        let same = known.filter(|known| known.content == content);
        let trace = Trace::read(&files.built("trace"));
        let edited = match trace.source {
            Some((_, built)) => {
                files.read_source()?.is_some_and(|text| source_hash(&text) != built)
            }
            None => files.package != Package::Toolchain && stamp.edited > stamp.built,
        };
        let entry = Entry {
            stamp: stamp.settled.then_some(stamp.hash),
            content,
            imports: match same {
                Some(same) => same.imports.clone(),
                None => self.extractor.imports(&files, self.progress)?,
            },
            edited,
            has_ilean: files.built("ilean").is_file(),
            interface: trace.interface,
            confirmed_fresh: same.and_then(|same| same.confirmed_fresh),
        };
        Ok(Some((files, stamp, Some(entry))))
    }

    /// The error for imports that are not built: either their source is gone, or they need a build.
    fn explain_missing(
        &self,
        missing: Vec<String>,
        found: &[ScannedModule],
        index: &Index,
    ) -> Error {
        if let Some(cached) = missing.iter().find(|m| self.workspace.is_only_in_artifact_cache(m)) {
            return Error::InArtifactCache(display(cached));
        }
        let gone = missing.iter().find(|m| self.workspace.source(m, Package::Root).is_none());
        let importer = gone.and_then(|gone| {
            Some((
                gone,
                found.iter().find(|m| index.entries[&m.files.path].imports.contains(gone))?,
            ))
        });
        match importer {
            Some((gone, importer)) => Error::MissingImport {
                module: display(gone),
                importer: display(&importer.files.path),
            },
            None => Error::Unbuilt(missing.iter().map(|module| display(module)).collect()),
        }
    }
}

/// Puts imports first, in an order that depends on the set of modules alone, and hashes closures.
fn sort_imports_first(mut found: Vec<ScannedModule>, index: &Index) -> Result<Vec<ScannedModule>> {
    found.sort_unstable_by(|a, b| a.files.path.cmp(&b.files.path));
    let numbers: FxHashMap<&str, usize> =
        found.iter().map(|m| m.files.path.as_str()).zip(0..).collect();
    let imports = |m: &ScannedModule| {
        index.entries[&m.files.path].imports.iter().map(|i| numbers[i.as_str()]).collect()
    };
    let imports: Vec<Vec<usize>> = found.iter().map(imports).collect();

    let mut waiting: Vec<_> = found.into_iter().map(Some).collect();
    let mut positions = vec![None; waiting.len()];
    let mut sorted = Vec::<ScannedModule>::with_capacity(waiting.len());
    let mut stack = Vec::<(usize, ScannedModule)>::new();
    for start in 0..waiting.len() {
        stack.extend(waiting[start].take().map(|module| (start, module)));
        while let Some((number, mut module)) = stack.pop() {
            let Some(&import) = imports[number].get(module.imports.len()) else {
                let content = index.entries[&module.files.path].content;
                let mut hasher = Xxh3::new();
                (&module.files.path, module.files.package, content).hash(&mut hasher);
                module.imports.iter().for_each(|&i| sorted[i].revision.closure.hash(&mut hasher));
                module.revision = Revision { content, closure: hasher.digest() };
                positions[number] = Some(sorted.len());
                sorted.push(module);
                continue;
            };
            module.imports.extend(positions[import]);
            let next = waiting[import].take().map(|next| (import, next));
            if positions[import].is_none() && next.is_none() {
                return Err(Error::ImportCycle(display(&module.files.path)));
            }
            stack.push((number, module));
            stack.extend(next);
        }
    }
    Ok(sorted)
}
