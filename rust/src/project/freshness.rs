//! Refuses a build that no longer matches its sources, since its scores would be stale.

use rustc_hash::{FxHashMap, FxHashSet};

use super::lake;
use super::name::{display, parse};
use super::survey::{Index, Record, Surveyed};
use super::workspace::Workspace;
use crate::error::{Error, Result};
use crate::watch::Watch;

/// Fails unless `modules` are up to date. Asking Lake takes seconds on a large project, so it is
/// asked only about the modules that look doubtful, and once for each revision.
pub fn check(
    workspace: &Workspace,
    modules: &[Surveyed],
    index: &mut Index,
    watch: &dyn Watch,
) -> Result<()> {
    if let Some(deleted) = modules.iter().rfind(|module| module.files.is_deleted()) {
        return Err(Error::Deleted(display(&deleted.path)));
    }
    let records: FxHashMap<&str, &Record> =
        modules.iter().map(|module| (module.path.as_str(), &index.records[&module.path])).collect();
    let outdated = |(import, expected): &(String, u64)| {
        let offers = records.get(parse(import).as_str()).map(|record| &record.interface.offers);
        offers.is_some_and(|offers| !offers.is_empty() && !offers.contains(expected))
    };
    let is_doubtful = |module: &&Surveyed| {
        let record = records[module.path.as_str()];
        record.vouched != Some(module.revision.closure)
            && (record.edited || record.interface.expects.iter().any(outdated))
    };
    let doubtful: Vec<_> = modules.iter().filter(is_doubtful).collect();
    if doubtful.is_empty() {
        return Ok(());
    }

    watch.stage("Asking Lake whether the build is up to date", 0);
    // Lake looks at the imports of what it is asked about.
    let imported: FxHashSet<_> =
        doubtful.iter().flat_map(|module| &module.imports).map(|&i| &modules[i].path).collect();
    let outermost = doubtful.iter().map(|module| &module.path).filter(|p| !imported.contains(p));
    let outermost: Vec<_> = outermost.map(|path| display(path)).collect();
    if !workspace.root.as_ref().map_or(Ok(false), |root| lake::is_built(root, &outermost))? {
        return Err(Error::Stale(doubtful.iter().map(|module| display(&module.path)).collect()));
    }
    for module in doubtful {
        let record = index.records[&module.path].clone();
        index.set(&module.path, record.vouched_at(module.revision));
    }
    Ok(())
}
