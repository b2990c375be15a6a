//! Divides a library into areas by its folders.

use std::collections::BTreeMap;

use interesting_scoring::library::{Library, ModuleId, Node};
use interesting_scoring::module_name::display;
use interesting_scoring::scores;

/// A folder with more than `1 / MIN_AREAS` of the theorems is split.
const MIN_AREAS: usize = 3;

/// A folder of modules, or one module.
pub struct Area {
    /// The name of the folder or module.
    pub name: String,
    /// The modules in the area.
    pub modules: Vec<ModuleId>,
    /// The theorems of the area's modules.
    pub theorems: Vec<Node>,
}

/// The areas that `modules` fall into, largest first. A folder that holds over a third of the
/// theorems is replaced by its subfolders and modules.
pub fn divide(library: &Library, modules: &[ModuleId], deprecated: bool) -> Vec<Area> {
    let size = |modules: &[ModuleId]| scores::theorems(library, modules, deprecated).len();
    let (total, mut areas) = (size(modules), Vec::new());
    let mut todo = vec![(Vec::new(), modules.to_vec())];
    while let Some((folder, modules)) = todo.pop() {
        let mut parts = BTreeMap::<_, Vec<_>>::new();
        for &module in &modules {
            let path = library.path(module).split('/').take(folder.len() + 1);
            parts.entry(Vec::from_iter(path)).or_default().push(module);
        }
        let is_leaf = parts.keys().all(|part| *part == folder);
        if folder.is_empty() || !is_leaf && MIN_AREAS * size(&modules) > total {
            todo.extend(parts);
        } else {
            let theorems = scores::theorems(library, &modules, deprecated);
            areas.push(Area { name: display(&folder.join("/")), modules, theorems });
        }
    }
    areas.retain(|area| !area.theorems.is_empty());
    areas.sort_by(|a, b| b.theorems.len().cmp(&a.theorems.len()).then(a.name.cmp(&b.name)));
    areas
}
