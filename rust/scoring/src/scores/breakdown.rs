//! The terms of the sums V and L, one by one.

use rustc_hash::FxHashMap;

use crate::graph::{self, Graph};
use crate::library::lengths::{Given, Proofs, VocabularyGraph};
use crate::library::{Library, Node};

/// One term of the sum V or L.
#[derive(Clone, Copy, Debug)]
pub struct Step {
    /// The theorem or definition that is counted.
    pub node: Node,
    /// The own lines of a theorem in V, or the S of a constant in L.
    pub cost: u32,
    /// The constant through which `node` was first reached.
    pub from: Option<Node>,
    /// How many steps `node` is from the start.
    pub depth: u32,
}

/// The theorems whose own lines add up to V, nearest first.
pub fn expansion(library: &Library, given: &Given, theorem: Node) -> Vec<Step> {
    steps(&Proofs { library, given }, theorem)
}

/// `node` itself and then the definitions whose S adds up to L, costliest first.
pub fn vocabulary(library: &Library, given: &Given, node: Node) -> Vec<Step> {
    let mut steps = steps(&VocabularyGraph { library, given }, node);
    steps.sort_by_key(|step| (step.node != node, u32::MAX - step.cost, library.name(step.node)));
    steps
}

/// The nodes that `start` reaches, nearest first. A node of cost 0 is left out, and its successors
/// are attached to the step before it.
fn steps(graph: &impl Graph, start: Node) -> Vec<Step> {
    let mut listed_as = FxHashMap::<Node, Step>::default();
    let mut steps = Vec::new();
    for (node, from) in graph::walk(graph, &[start]) {
        let parent = from.and_then(|from| listed_as.get(&from)).copied();
        let step = Step {
            node,
            cost: graph.weight(node).unwrap_or(0),
            from: parent.map(|parent| parent.node),
            depth: parent.map_or(0, |parent| parent.depth + 1),
        };
        let shown = parent.filter(|_| step.cost == 0).unwrap_or(step);
        listed_as.insert(node, shown);
        steps.extend((shown.node == node).then_some(step));
    }
    steps
}
