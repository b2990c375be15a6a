//! The terms of the sums V and L, one by one.

use rustc_hash::FxHashMap;

use crate::graph::{self, Graph};
use crate::library::lengths::{Given, Proofs, Vocabulary};
use crate::library::{Library, Node};

/// One term of a sum.
#[derive(Clone, Copy, Debug)]
pub struct Step {
    /// The theorem or definition that is paid for.
    pub node: Node,
    /// Its own lines, or its S.
    pub cost: u32,
    /// The step that first needed it.
    pub from: Option<Node>,
    /// How many steps lie between it and the start.
    pub depth: u32,
}

/// The theorems whose own lines add up to V, nearest first.
pub fn expansion(library: &Library, given: &Given, theorem: Node) -> Vec<Step> {
    steps(&Proofs { library, given }, theorem)
}

/// `node` itself and then the definitions whose S adds up to L, costliest first.
pub fn vocabulary(library: &Library, given: &Given, node: Node) -> Vec<Step> {
    let mut steps = steps(&Vocabulary { library, given }, node);
    steps.sort_by_key(|step| (step.node != node, u32::MAX - step.cost, library.name(step.node)));
    steps
}

/// What costs nothing is left out, and what it leads to is put down to the step before it.
fn steps(graph: &impl Graph, start: Node) -> Vec<Step> {
    let mut paid_by = FxHashMap::<Node, Step>::default();
    let mut steps = Vec::new();
    for (node, from) in graph::walk(graph, &[start]) {
        let before = from.and_then(|from| paid_by.get(&from)).copied();
        let step = Step {
            node,
            cost: graph.weight(node).unwrap_or(0),
            from: before.map(|before| before.node),
            depth: before.map_or(0, |before| before.depth + 1),
        };
        let shown = before.filter(|_| step.cost == 0).unwrap_or(step);
        paid_by.insert(node, shown);
        steps.extend((shown.node == node).then_some(step));
    }
    steps
}
