//! The interface of a graph with weighted nodes, and an implementation over arrays.

use interesting_base::ragged::Ragged;

/// A directed graph with weights on its nodes, which are numbered from 0. It may have cycles.
pub trait Graph: Sync {
    /// The number of nodes.
    fn size(&self) -> usize;

    /// The successors of `node`.
    fn edges(&self, node: u32) -> &[u32];

    /// The weight of `node`, or `None` if traversals must skip it.
    fn weight(&self, node: u32) -> Option<u32>;
}

/// A graph given by its adjacency lists and weights.
pub struct ArrayGraph<'a> {
    /// The successors of each node.
    pub edges: &'a Ragged<'a, u32>,
    /// The weight of each node.
    pub weights: &'a [u32],
}

impl Graph for ArrayGraph<'_> {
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
