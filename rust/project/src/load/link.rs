//! Links modules into a library. The cache holds one large linked layer, and the modules that have
//! changed since are linked over it, until they are so many that the layer is made again.

use interesting_base::cache::Table;
use interesting_base::error::internal;
use interesting_scoring::facts::{Facts, Premises};
use interesting_scoring::library::{Library, ModuleId, Revision, UnlinkedModule, link};
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::facts::{FactReader, content_of, facts_name};
use super::index::Index;
use super::order::ScannedModule;
use crate::error::Result;
use crate::module_files::ModuleFiles;
use crate::workspace::{Package, Workspace};

/// Up to this many constants are linked over the cached layer on each run, which takes less time
/// than making that layer again.
const MAX_CONSTANTS_ABOVE_BASE: usize = 20_000;

/// The name in the cache of the large layer.
pub fn library_name(premises: Premises) -> String {
    format!("library-{}", premises.as_str())
}

/// The library that `layers` hold.
pub fn library_of(layers: &[Table]) -> Result<Library<'_>> {
    Ok(Library::new(layers.iter().map(Table::view).collect::<std::result::Result<_, _>>()?))
}

/// For each module of `library`, whether it is one of `modules`.
pub fn module_mask(library: &Library, modules: impl Iterator<Item = ModuleId>) -> Vec<bool> {
    let mut mask = vec![false; library.module_count()];
    modules.for_each(|module| mask[module as usize] = true);
    mask
}

/// Links the modules of one scan.
pub struct Linker<'a> {
    pub workspace: &'a Workspace,
    pub reader: FactReader<'a>,
    pub premises: Premises,
    pub scanned: &'a [ScannedModule],
}

/// A module that is not asked for now, but stays in the cached layer for the next run that needs it.
struct Kept<'a> {
    path: &'a str,
    package: Package,
    revision: Revision,
    imports: Vec<ModuleId>,
    facts: Table,
}

impl Linker<'_> {
    /// The layers, and the number of each scanned module in them. `cached` is the layer in the cache.
    pub fn link(
        &self,
        cached: Option<Table>,
        index: &mut Index,
    ) -> Result<(Vec<Table>, Vec<ModuleId>)> {
        let mut layers = Vec::from_iter(cached);
        let base = library_of(&layers)?;
        let by_revision: FxHashMap<_, _> = (0..base.module_count() as ModuleId)
            .map(|id| (base.revision(id).closure, id))
            .collect();
        let cached: Vec<_> =
            self.scanned.iter().map(|m| by_revision.get(&m.revision.closure).copied()).collect();
        let mut facts: Vec<Option<Table>> = self.scanned.iter().map(|_| None).collect();
        self.read_facts(&mut facts, |module| cached[module].is_none())?;
        let sizes =
            facts.iter().flatten().map(|table| Ok(table.view::<Facts>()?.declarations.len()));

        if !layers.is_empty() && sizes.sum::<Result<usize>>()? <= MAX_CONSTANTS_ABOVE_BASE {
            let mut fresh = base.module_count() as ModuleId..;
            let ids: Vec<_> = cached.iter().filter_map(|id| id.or_else(|| fresh.next())).collect();
            let current = module_mask(&base, cached.iter().flatten().copied());
            let above = self.link_layer(base, &current, &ids, &facts, &[])?;
            layers.push(above);
            return Ok((layers, ids));
        }

        self.read_facts(&mut facts, |module| cached[module].is_some())?;
        let ids: Vec<_> = (0..self.scanned.len() as ModuleId).collect();
        let kept = self.kept(&base, &cached);
        let table = self.link_layer(Library::default(), &[], &ids, &facts, &kept)?;
        let table = self.reader.cache.share(&library_name(self.premises), table);
        self.prune_cache(index);
        Ok((vec![table], ids))
    }

    /// Fills in the `facts` of the scanned modules whose index is `wanted`.
    fn read_facts(
        &self,
        facts: &mut [Option<Table>],
        wanted: impl Fn(usize) -> bool,
    ) -> Result<()> {
        let slots: Vec<_> =
            facts.iter_mut().enumerate().filter(|(module, _)| wanted(*module)).collect();
        self.reader.progress.stage("Reading modules", slots.len());
        slots.into_par_iter().with_max_len(1).try_for_each(|(module, slot)| {
            self.reader.progress.check_cancelled()?;
            *slot = Some(self.reader.facts(&self.scanned[module], self.premises)?);
            self.reader.progress.step();
            Ok(())
        })
    }

    /// The other modules of `base` that still exist, and whose imports are all unchanged.
    fn kept<'b>(&self, base: &'b Library, cached: &[Option<ModuleId>]) -> Vec<Kept<'b>> {
        let asked: FxHashSet<_> =
            self.scanned.iter().map(|module| module.files.path.as_str()).collect();
        let mut renumbered: FxHashMap<ModuleId, ModuleId> =
            cached.iter().zip(0..).filter_map(|(old, new)| Some(((*old)?, new))).collect();
        let mut kept = Vec::new();
        for old in 0..base.module_count() as ModuleId {
            let (path, revision) = (base.path(old), base.revision(old));
            if !asked.contains(path)
                && let Some(imports) =
                    base.imports(old).iter().map(|i| renumbered.get(i).copied()).collect()
                && let Some(package) = self.package_of(path)
                && package.id() == base.package(old)
                && let Some(facts) =
                    self.reader.cache.read(&facts_name(revision.content, package, self.premises))
            {
                renumbered.insert(old, (self.scanned.len() + kept.len()) as ModuleId);
                kept.push(Kept { path, package, revision, imports, facts });
            }
        }
        kept
    }

    /// The package of `module`, if that still exists.
    fn package_of(&self, module: &str) -> Option<Package> {
        Some(ModuleFiles::find(self.workspace, module).filter(|files| !files.is_deleted())?.package)
    }

    /// The layer over `library` of the scanned modules that have `facts`, and of those `kept`.
    fn link_layer(
        &self,
        mut library: Library,
        current: &[bool],
        ids: &[ModuleId],
        facts: &[Option<Table>],
        kept: &[Kept],
    ) -> Result<Table> {
        let mut modules = Vec::new();
        for (ScannedModule { files, revision, imports, .. }, facts) in
            self.scanned.iter().zip(facts)
        {
            if let Some(facts) = facts {
                let imports = imports.iter().map(|&import| ids[import]).collect();
                modules.push(UnlinkedModule {
                    path: &files.path,
                    package: files.package.id(),
                    revision: *revision,
                    imports,
                    facts: facts.view()?,
                });
            }
        }
        for &Kept { path, package, revision, ref imports, ref facts } in kept {
            modules.push(UnlinkedModule {
                path,
                package: package.id(),
                revision,
                imports: imports.clone(),
                facts: facts.view()?,
            });
        }
        link(&mut library, current, &modules, self.premises, self.reader.progress)?;
        library.top().map(Table::of).ok_or_else(|| internal("no layer was linked").into())
    }

    /// Forgets the modules that are gone, and deletes old tables that no module needs.
    fn prune_cache(&self, index: &mut Index) {
        if self.reader.cache.is_enabled() {
            index.retain(|module| self.workspace.olean(module).is_some());
            index.write(self.reader.cache);
            let contents: FxHashSet<_> = index.entries().map(|entry| entry.content).collect();
            self.reader.cache.prune(|name| content_of(name).is_none_or(|c| contents.contains(&c)));
        }
    }
}
