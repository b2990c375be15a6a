//! The cross-area matrix: the theorems of each area, scored with each other area given.

use interesting_base::progress::Progress;
use interesting_scoring::facts::{Role, text_key};
use interesting_scoring::library::{Library, Node};
use interesting_scoring::scores::{self, Given};
use serde::Serialize;

use super::areas::Area;
use crate::error::Result;

/// How many of the largest areas the matrix compares.
const MAX_AREAS: usize = 12;

/// One in this many of an area's theorems is held out to be scored.
const HOLD_OUT_EVERY: usize = 4;

/// The maximum number of theorems that are held out of one area.
const MAX_HELD_OUT: usize = 200;

/// The theorems of one area, given those of another.
#[derive(Serialize)]
pub struct Cell {
    /// The area that is scored.
    row: usize,
    /// The area that is given.
    column: usize,
    /// How many theorems were scored.
    targets: usize,
    /// The median I of the scored theorems.
    interestingness: f64,
    /// The median of `I(T | column's area) / I(T | T's own area)`.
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
        written.sort_by_cached_key(|&node| text_key(library.full_name(node)));
        let given = written.split_off((written.len() / HOLD_OUT_EVERY).min(MAX_HELD_OUT));
        (written, given)
    };
    let splits = areas.iter().take(MAX_AREAS).map(split).take_while(|split| !split.0.is_empty());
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
