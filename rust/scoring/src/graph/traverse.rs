//! Breadth-first search, for one set of roots.

use super::Graph;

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
