//! Refuses a build that no longer matches its sources, since its scores would be stale.

use interesting_base::progress::Progress;
use interesting_scoring::module_name::{display, parse};
use rustc_hash::{FxHashMap, FxHashSet};

use super::index::{Entry, Index};
use super::scan::ScannedModule;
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
    let entries: FxHashMap<&str, &Entry> = modules
        .iter()
        .map(|module| (module.files.path.as_str(), &index.entries[&module.files.path]))
        .collect();
    let outdated = |(import, expected): &(String, u64)| {
        let provides = entries.get(parse(import).as_str()).map(|entry| &entry.interface.provides);
        provides.is_some_and(|provides| !provides.is_empty() && !provides.contains(expected))
    };
    let looks_stale = |module: &&ScannedModule| {
        let entry = entries[module.files.path.as_str()];
        entry.confirmed_fresh != Some(module.revision.closure)
            && (entry.edited || entry.interface.requires.iter().any(outdated))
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
        let entry = index.entries[&module.files.path].clone();
        index.set(
            &module.files.path,
            Entry { confirmed_fresh: Some(module.revision.closure), ..entry },
        );
    }
    Ok(())
}
