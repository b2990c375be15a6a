//! Puts modules after their imports, and gives each its revision.

use interesting_scoring::library::Revision;
use interesting_scoring::module_name::display;
use xxhash_rust::xxh3::xxh3_64;

use super::index::{Index, Row};
use super::scan::FoundModule;
use crate::error::{Error, Result};
use crate::module_files::{ModuleFiles, Stamp};

/// A module in a list that has its imports before it.
pub struct ScannedModule {
    pub row: Row,
    pub files: ModuleFiles,
    pub stamp: Stamp,
    pub revision: Revision,
    /// The indices of the direct imports in the list.
    pub imports: Vec<usize>,
}

/// The modules that are `found`, by row, with imports first. The order depends on the set alone.
pub fn imports_first(
    mut found: Vec<Option<FoundModule>>,
    index: &Index,
) -> Result<Vec<ScannedModule>> {
    let rows = (0..found.len()).filter(|&row| found[row].is_some());
    let mut starts = Vec::from_iter(rows.map(|row| (index.path(row), row)));
    starts.sort_unstable();
    let mut start = |row: Row| {
        let FoundModule { files, stamp } = found[row].take()?;
        let imports = Vec::with_capacity(index.imports(row).len());
        Some(ScannedModule { row, files, stamp, revision: Revision::default(), imports })
    };
    let mut positions = vec![None; index.len()];
    let (mut sorted, mut stack) = (Vec::with_capacity(starts.len()), Vec::new());
    for (_, row) in starts {
        stack.extend(start(row));
        while let Some(module) = stack.last_mut() {
            let Some(&import) = index.imports(module.row).get(module.imports.len()) else {
                let content = index.entry(module.row).map_or(0, |entry| entry.content);
                module.revision = revision(module, content, &sorted);
                positions[module.row] = Some(sorted.len());
                sorted.extend(stack.pop());
                continue;
            };
            match (positions[import], start(import)) {
                (Some(position), _) => module.imports.push(position),
                (None, Some(next)) => stack.push(next),
                (None, None) => return Err(Error::ImportCycle(display(&module.files.path))),
            }
        }
    }
    Ok(sorted)
}

/// The revision of `module`, whose files have the hash `content`, and whose imports are in `sorted`.
fn revision(module: &ScannedModule, content: u64, sorted: &[ScannedModule]) -> Revision {
    let own = [xxh3_64(module.files.path.as_bytes()), module.files.package.id().into(), content];
    let imports = module.imports.iter().map(|&import| sorted[import].revision.closure);
    let bytes = Vec::from_iter(own.into_iter().chain(imports).flat_map(u64::to_le_bytes));
    Revision { content, closure: xxh3_64(&bytes) }
}
