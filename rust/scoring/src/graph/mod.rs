//! Sums of weights over reachable sets, which is what V and L both are.

mod blocks;
mod condense;

use interesting_base::progress::Progress;
use interesting_base::ragged::Ragged;

use crate::error::Result;

/// A directed graph with weights on its nodes, which are numbered from 0. It may have cycles.
pub trait Graph: Sync {
    /// The number of nodes.
    fn size(&self) -> usize;

    /// The nodes that `node` points at.
    fn edges(&self, node: u32) -> &[u32];

    /// What `node` costs, or `None` if no walk may enter it.
    fn weight(&self, node: u32) -> Option<u32>;
}

/// For each root, the total weight of the set of nodes that it reaches, itself included. Only the
/// part of the graph that the roots reach is looked at.
pub fn reach_sums(graph: &impl Graph, roots: &[u32], progress: &dyn Progress) -> Result<Vec<u32>> {
    let condensed = condense::condense(graph, roots);
    let sums = blocks::sums(&condensed.edges, &condensed.weights, progress)?;
    Ok(roots.iter().map(|&root| condensed.component(root).map_or(0, |c| sums[c])).collect())
}

/// The total weight of the nodes that any of `roots` reaches.
pub fn joint_sum(graph: &impl Graph, roots: &[u32]) -> u32 {
    walk(graph, roots).iter().filter_map(|step| graph.weight(step.0)).sum()
}

/// The nodes that `roots` reach, nearest first, each with the node it was first reached from.
pub fn walk(graph: &impl Graph, roots: &[u32]) -> Vec<(u32, Option<u32>)> {
    let mut seen = vec![false; graph.size()];
    let mut enter = |node: u32| {
        !std::mem::replace(&mut seen[node as usize], true) && graph.weight(node).is_some()
    };
    let mut order: Vec<_> = roots.iter().filter(|&&n| enter(n)).map(|&n| (n, None)).collect();
    let mut next = 0;
    while let Some(&(from, _)) = order.get(next) {
        order.extend(graph.edges(from).iter().filter(|&&n| enter(n)).map(|&n| (n, Some(from))));
        next += 1;
    }
    order
}

/// A graph that is just its arrays.
pub struct Plain<'a> {
    /// What each node points at.
    pub edges: &'a Ragged<'a, u32>,
    /// What each node costs.
    pub weights: &'a [u32],
}

impl Graph for Plain<'_> {
    fn size(&self) -> usize {
        self.weights.len()
    }

    fn edges(&self, node: u32) -> &[u32] {
        self.edges.row(node as usize)
    }

    fn weight(&self, node: u32) -> Option<u32> {
        Some(self.weights[node as usize])
    }
}
