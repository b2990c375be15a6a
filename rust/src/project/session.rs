//! Loads some modules and their imports as a library, doing only the work that the cache lacks.

use std::path::Path;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::extractor::Extractor;
use super::files::{Files, Stamp};
use super::name::display;
use super::survey::{Index, Surveyed, Surveyor};
use super::workspace::Workspace;
use super::{freshness, gather};
use crate::cache::{Cache, Table};
use crate::error::{Error, Result, list};
use crate::facts::{Facts, Premises};
use crate::library::{Library, ModuleId, Revision, Unlinked, link};
use crate::watch::Watch;

/// Up to this many constants are linked over the cached layer on each run, which takes less time
/// than making that layer again.
const MOST_ABOVE_BASE: usize = 20_000;

/// A module that was loaded.
pub struct Module {
    /// Its number in the library.
    pub id: ModuleId,
    /// Its name as a path.
    pub path: String,
    /// Its files.
    pub files: Files,
    /// What they looked like when it was loaded.
    pub stamp: Stamp,
}

/// Loaded modules, with the memory that their library borrows.
pub struct Session {
    layers: Vec<Table>,
    /// The modules that count, imports first.
    pub modules: Vec<Module>,
    /// What the user should know about the scores.
    pub warnings: Vec<String>,
}

impl Session {
    /// Loads `roots` and all that they import. `bin` is this package's folder of executables.
    pub fn open(
        workspace: &Workspace,
        bin: &Path,
        cache: &Cache,
        roots: &[String],
        view: Premises,
        watch: &dyn Watch,
    ) -> Result<Self> {
        let extractor = &Extractor::new(bin, workspace, watch);
        let mut index = Index::read(cache);
        let surveyed = Surveyor { workspace, extractor, cache, watch }.survey(roots, &mut index);
        let checked = surveyed.and_then(|modules| {
            freshness::check(workspace, &modules, &mut index, watch).map(|()| modules)
        });
        // Even after an error or a cancellation, what was read so far is worth keeping.
        index.write(cache);
        let surveyed = checked?;

        let lacking = |lacks: &dyn Fn(&Surveyed) -> bool| -> Vec<String> {
            surveyed.iter().filter(|module| lacks(module)).map(|m| display(&m.path)).collect()
        };
        let no_ilean = lacking(&|module| !index.records[&module.path].has_ilean);
        if view == Premises::Cited && !no_ilean.is_empty() {
            return Err(Error::NoIlean(no_ilean));
        }
        let no_source = lacking(&|module| module.files.source.is_none());
        let mut warnings = Vec::from_iter((!no_source.is_empty()).then(|| {
            format!(
                "no source for {}. Lengths there are estimated from the printed form, and scores \
                 that rest on them are marked as approximate.",
                list(&no_source)
            )
        }));

        let loader = Loader { workspace, extractor, cache, view, watch, surveyed: &surveyed };
        let (layers, ids) = loader.load(&mut index)?;
        warnings.extend(cache.failure().map(str::to_owned));
        let module = |(Surveyed { path, files, stamp, .. }, id)| Module { id, path, files, stamp };
        Ok(Self { layers, modules: surveyed.into_iter().zip(ids).map(module).collect(), warnings })
    }

    /// The library. It may hold more modules than [`Self::modules`].
    pub fn library(&self) -> Result<Library<'_>> {
        stack(&self.layers)
    }

    /// Whether the cache's file was left alone since it was mapped.
    pub fn is_intact(&self) -> bool {
        self.layers.iter().all(Table::is_intact)
    }

    /// For each module of `library`, whether it is one of this session's.
    pub fn current(&self, library: &Library) -> Vec<bool> {
        mask(library, self.modules.iter().map(|module| module.id))
    }
}

fn stack(layers: &[Table]) -> Result<Library<'_>> {
    Ok(Library::new(layers.iter().map(Table::view).collect::<Result<_>>()?))
}

fn mask(library: &Library, modules: impl Iterator<Item = ModuleId>) -> Vec<bool> {
    let mut mask = vec![false; library.module_count()];
    modules.for_each(|module| mask[module as usize] = true);
    mask
}

struct Loader<'a> {
    workspace: &'a Workspace,
    extractor: &'a Extractor<'a>,
    cache: &'a Cache,
    view: Premises,
    watch: &'a dyn Watch,
    surveyed: &'a [Surveyed],
}

/// A module that is not asked for now, but stays in the cached layer for whoever asked before.
struct Kept<'a> {
    path: &'a str,
    revision: Revision,
    imports: Vec<ModuleId>,
    facts: Table,
}

impl Loader<'_> {
    /// The layers, and the number of each surveyed module in them.
    fn load(&self, index: &mut Index) -> Result<(Vec<Table>, Vec<ModuleId>)> {
        let name = format!("library-{}", self.view.as_str());
        let mut layers = Vec::from_iter(self.cache.map(&name));
        let base = stack(&layers)?;
        let by_revision: FxHashMap<_, _> = (0..base.module_count() as ModuleId)
            .map(|id| (base.revision(id).closure, id))
            .collect();
        let cached: Vec<_> =
            self.surveyed.iter().map(|m| by_revision.get(&m.revision.closure).copied()).collect();
        let mut facts: Vec<Option<Table>> = self.surveyed.iter().map(|_| None).collect();
        self.gather(&mut facts, |module| cached[module].is_none())?;
        let sizes =
            facts.iter().flatten().map(|table| Ok(table.view::<Facts>()?.declarations.len()));

        if !layers.is_empty() && sizes.sum::<Result<usize>>()? <= MOST_ABOVE_BASE {
            let mut fresh = base.module_count() as ModuleId..;
            let ids: Vec<_> = cached.iter().filter_map(|id| id.or_else(|| fresh.next())).collect();
            let current = mask(&base, cached.iter().flatten().copied());
            let above = self.link(base, &current, &ids, &facts, &[])?;
            layers.push(above);
            return Ok((layers, ids));
        }

        self.gather(&mut facts, |module| cached[module].is_some())?;
        let ids: Vec<_> = (0..self.surveyed.len() as ModuleId).collect();
        let kept = self.kept(&base, &cached);
        let table = self.link(Library::default(), &[], &ids, &facts, &kept)?;
        let table = self.cache.share(&name, table);
        self.tidy(index);
        Ok((vec![table], ids))
    }

    fn gather(&self, facts: &mut [Option<Table>], wanted: impl Fn(usize) -> bool) -> Result<()> {
        let places: Vec<_> =
            facts.iter_mut().enumerate().filter(|(module, _)| wanted(*module)).collect();
        self.watch.stage("Reading modules", places.len());
        places.into_par_iter().with_max_len(1).try_for_each(|(module, place)| {
            self.watch.check()?;
            *place = Some(gather::gather(
                &self.surveyed[module],
                self.view,
                self.extractor,
                self.cache,
            )?);
            self.watch.step();
            Ok(())
        })
    }

    /// The other modules of `base` that still exist, and whose imports are all unchanged.
    fn kept<'b>(&self, base: &'b Library, cached: &[Option<ModuleId>]) -> Vec<Kept<'b>> {
        let asked: FxHashSet<_> = self.surveyed.iter().map(|module| module.path.as_str()).collect();
        let mut renumbered: FxHashMap<ModuleId, ModuleId> =
            cached.iter().zip(0..).filter_map(|(old, new)| Some(((*old)?, new))).collect();
        let mut kept = Vec::new();
        for old in 0..base.module_count() as ModuleId {
            let (path, revision) = (base.path(old), base.revision(old));
            if !asked.contains(path)
                && let Some(imports) =
                    base.imports(old).iter().map(|i| renumbered.get(i).copied()).collect()
                && self.exists(path)
                && let Some(facts) = gather::cached(self.cache, revision.content, self.view)
            {
                renumbered.insert(old, (self.surveyed.len() + kept.len()) as ModuleId);
                kept.push(Kept { path, revision, imports, facts });
            }
        }
        kept
    }

    fn exists(&self, module: &str) -> bool {
        Files::find(self.workspace, module).is_some_and(|files| !files.is_deleted())
    }

    /// The layer over `library` of the surveyed modules that have `facts`, and of those `kept`.
    fn link(
        &self,
        mut library: Library,
        current: &[bool],
        ids: &[ModuleId],
        facts: &[Option<Table>],
        kept: &[Kept],
    ) -> Result<Table> {
        let mut modules = Vec::new();
        for (Surveyed { path, revision, imports, .. }, facts) in self.surveyed.iter().zip(facts) {
            if let Some(facts) = facts {
                let imports = imports.iter().map(|&import| ids[import]).collect();
                modules.push(Unlinked { path, revision: *revision, imports, facts: facts.view()? });
            }
        }
        for &Kept { path, revision, ref imports, ref facts } in kept {
            modules.push(Unlinked {
                path,
                revision,
                imports: imports.clone(),
                facts: facts.view()?,
            });
        }
        link(&mut library, current, &modules, self.view, self.watch)?;
        library.top().map(Table::of).ok_or_else(|| Error::Internal("no layer was linked".into()))
    }

    fn tidy(&self, index: &mut Index) {
        if self.cache.is_enabled() {
            index.retain(|module| self.workspace.olean(module).is_some());
            index.write(self.cache);
            let contents: FxHashSet<_> =
                index.records.values().map(|record| record.content).collect();
            self.cache.prune(|name| gather::content_of(name).is_none_or(|c| contents.contains(&c)));
        }
    }
}
