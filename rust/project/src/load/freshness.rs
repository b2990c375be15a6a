//! Refuses a build that no longer matches its sources, since its scores would be stale.

use interesting_base::progress::Progress;
use interesting_scoring::module_name::display;
use rustc_hash::FxHashSet;

use super::index::{Entry, Index, Row};
use super::order::ScannedModule;
use crate::error::{Error, Result};
use crate::lake;
use crate::workspace::Workspace;

/// Fails unless `modules` are up to date. Asking Lake takes seconds on a large project, so it is
/// asked only about the modules that look stale, and once for each revision.
pub fn check(
    workspace: &Workspace,
    modules: &[ScannedModule],
    index: &mut Index,
    progress: &dyn Progress,
) -> Result<()> {
    if let Some(deleted) = modules.iter().rfind(|module| module.files.is_deleted()) {
        return Err(Error::Deleted(display(&deleted.files.path)));
    }
    let mut is_scanned = vec![false; index.len()];
    modules.iter().for_each(|module| is_scanned[module.row] = true);
    let outdated = |&(import, expected): &(Row, u64)| {
        let provides = index.entry(import).filter(|_| is_scanned[import]).map(|e| &e.provides);
        provides.is_some_and(|provides| !provides.is_empty() && !provides.contains(&expected))
    };
    let looks_stale = |module: &&ScannedModule| {
        index.entry(module.row).is_some_and(|entry| {
            entry.confirmed_fresh != Some(module.revision.closure)
                && (entry.edited || entry.requires.iter().any(outdated))
        })
    };
    let suspects: Vec<_> = modules.iter().filter(looks_stale).collect();
    if suspects.is_empty() {
        return Ok(());
    }

    progress.stage("Asking Lake whether the build is up to date", 0);
    // Lake looks at the imports of what it is asked about.
    let imported: FxHashSet<_> = suspects
        .iter()
        .flat_map(|module| &module.imports)
        .map(|&i| &modules[i].files.path)
        .collect();
    let outermost =
        suspects.iter().map(|module| &module.files.path).filter(|p| !imported.contains(p));
    let outermost: Vec<_> = outermost.map(|path| display(path)).collect();
    if !workspace.root.as_ref().map_or(Ok(false), |root| lake::is_built(root, &outermost))? {
        return Err(Error::Stale(
            suspects.iter().map(|module| display(&module.files.path)).collect(),
        ));
    }
    for module in suspects {
        let entry = index.entry(module.row).cloned().unwrap_or_default();
        index.set(module.row, Entry { confirmed_fresh: Some(module.revision.closure), ..entry });
    }
    Ok(())
}
