//! Finds the axioms, other than Lean's standard ones, that a constant rests on.

use super::{Library, Node};
use crate::facts::Flags;
use crate::graph::{self, Graph};

/// The graph in which each constant points at those through which it rests on such an axiom.
struct Routes<'l>(&'l Library<'l>);

impl Graph for Routes<'_> {
    fn size(&self) -> usize {
        self.0.size()
    }

    fn edges(&self, node: Node) -> &[Node] {
        self.0.routes_to_axioms(node)
    }

    fn weight(&self, _: Node) -> Option<u32> {
        Some(0)
    }
}

impl Library<'_> {
    /// The axioms among `nodes` and under them that are not standard, nearest first.
    pub fn axioms_under(&self, nodes: &[Node]) -> Vec<Node> {
        let reached = graph::walk(&Routes(self), nodes).into_iter().map(|step| step.0);
        reached.filter(|&node| self.declaration(node).flags.has(Flags::AXIOM)).collect()
    }
}
