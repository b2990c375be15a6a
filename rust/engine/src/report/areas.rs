//! Divides a library into areas by its folders, and scores each area given each other.

use std::collections::BTreeMap;

use interesting_base::progress::Progress;
use interesting_scoring::facts::Role;
use interesting_scoring::library::{Library, ModuleId, Node};
use interesting_scoring::module_name::display;
use interesting_scoring::scores::{self, Given};
use serde::Serialize;

use crate::error::Result;

/// How many of the largest areas the matrix compares.
const COMPARED: usize = 12;

/// How many theorems of an area are held out to be scored: one in four, up to this many.
const TARGETS: usize = 200;

/// A folder of modules, or one module.
pub struct Area {
    /// Its name.
    pub name: String,
    /// Its modules.
    pub modules: Vec<ModuleId>,
    /// Their theorems.
    pub theorems: Vec<Node>,
}

/// The areas that `modules` fall into, largest first. A folder that holds over a third of the
/// theorems gives way to what is in it.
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
        if folder.is_empty() || !is_leaf && 3 * size(&modules) > total {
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

/// The theorems of one area, given those of another.
#[derive(Serialize)]
pub struct Cell {
    /// The area that is scored.
    row: usize,
    /// The area that is given.
    column: usize,
    /// How many theorems were scored.
    targets: usize,
    /// Their median I.
    interestingness: f64,
    /// The median of each one's I over its I given its own area.
    ratio: f64,
}

fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values: Vec<_> = values.collect();
    values.sort_unstable_by(f64::total_cmp);
    (values[(values.len() - 1) / 2] + values[values.len() / 2]) / 2.0
}

/// The cross-area matrix of the first of `areas`. A theorem that is given has I = 0, so some of
/// each area are held out from what is given, and those are scored.
pub fn matrix(library: &Library, areas: &[Area], progress: &dyn Progress) -> Result<Vec<Cell>> {
    let split = |area: &Area| {
        let written =
            area.theorems.iter().filter(|&&n| library.declaration(n).role == Role::THEOREM);
        let mut written: Vec<Node> = written.copied().collect();
        // The order of the hashes is as good as a random one, and the same on each run.
        written.sort_by_cached_key(|&node| {
            interesting_scoring::facts::text_key(library.full_name(node))
        });
        let given = written.split_off((written.len() / 4).min(TARGETS));
        (written, given)
    };
    let splits = areas.iter().take(COMPARED).map(split).take_while(|split| !split.0.is_empty());
    let splits: Vec<_> = splits.collect();
    let targets: Vec<_> = splits.iter().flat_map(|split| &split.0).copied().collect();
    let mut columns = Vec::new();
    for (_, given) in &splits {
        let scores = scores::score(library, &[], &Given::new(library, given), &targets, progress)?;
        columns.push(Vec::from_iter(scores.iter().map(|score| score.interestingness)));
    }
    let (mut cells, mut start) = (Vec::new(), 0);
    for (row, (held_out, _)) in splits.iter().enumerate() {
        let own = start..start + held_out.len();
        start = own.end;
        cells.extend(columns.iter().enumerate().map(|(column, values)| Cell {
            row,
            column,
            targets: own.len(),
            interestingness: median(own.clone().map(|target| values[target])),
            ratio: median(own.clone().map(|target| values[target] / columns[row][target])),
        }));
    }
    Ok(cells)
}
