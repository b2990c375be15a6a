//! Reach sums for many roots at once: cycles are condensed, and the result is swept with bitsets.

use interesting_base::progress::Progress;

use super::{Graph, blocks, condense};
use crate::error::Result;

/// For each root, the total weight of the set of nodes that it reaches, itself included. Only the
/// part of the graph that the roots reach is looked at.
pub fn reach_sums(graph: &impl Graph, roots: &[u32], progress: &dyn Progress) -> Result<Vec<u32>> {
    let condensed = condense::condense(graph, roots);
    let sums = blocks::sums(&condensed.edges, &condensed.weights, progress)?;
    Ok(roots.iter().map(|&root| condensed.component(root).map_or(0, |c| sums[c])).collect())
}
