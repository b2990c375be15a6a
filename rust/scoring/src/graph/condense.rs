//! Merges each strongly connected component into one node and sorts the result topologically. This
//! is Tarjan's algorithm with an explicit stack, so that a long chain cannot overflow the call
//! stack.

use interesting_base::ragged::Ragged;

use super::Graph;

/// The state of a node that was not visited. A node on Tarjan's stack has its depth there as its
/// state, counted from 1.
const UNSEEN: u32 = 0;
/// A node in the finished component `c` has the state `DONE + c`.
const DONE: u32 = 1 << 31;
/// The state of a node that has no weight, and so is not entered.
const SKIPPED: u32 = u32::MAX;

/// An acyclic graph whose edges all point at lower numbers, without repeats.
pub struct Condensed {
    pub edges: Ragged<'static, u32>,
    pub weights: Vec<u32>,
    state: Vec<u32>,
}

impl Condensed {
    /// The component of a node that was reached and may be entered.
    pub fn component(&self, node: u32) -> Option<usize> {
        let state = self.state[node as usize];
        (state != SKIPPED && state >= DONE).then(|| (state - DONE) as usize)
    }
}

/// A node of the depth-first search, with its remaining edges and its low-link.
struct Frame<'g> {
    edges: std::slice::Iter<'g, u32>,
    depth: u32,
    low: u32,
}

/// Condenses the part of `graph` that `roots` reach.
pub fn condense(graph: &impl Graph, roots: &[u32]) -> Condensed {
    let state = vec![UNSEEN; graph.size()];
    let mut out = Condensed { edges: Ragged::default(), weights: Vec::new(), state };
    let (mut stack, mut last_user) = (Vec::<(u32, u32)>::new(), Vec::<u32>::new());
    // The bottom frame stands for a node that points at every root.
    let mut frames = vec![Frame { edges: roots.iter(), depth: 0, low: 0 }];
    while let Some(frame) = frames.last_mut() {
        if let Some(&node) = frame.edges.next() {
            let state = &mut out.state[node as usize];
            if *state != UNSEEN {
                frame.low = frame.low.min(*state);
            } else if let Some(weight) = graph.weight(node) {
                stack.push((node, weight));
                *state = stack.len() as u32;
                frames.push(Frame { edges: graph.edges(node).iter(), depth: *state, low: *state });
            } else {
                *state = SKIPPED;
            }
            continue;
        }
        let Frame { depth, low, .. } = *frame;
        frames.pop();
        let Some(parent) = frames.last_mut() else { break };
        parent.low = parent.low.min(low);
        if low == depth {
            let members = &stack[depth as usize - 1..];
            let id = out.weights.len() as u32;
            members.iter().for_each(|&(node, _)| out.state[node as usize] = DONE + id);
            last_user.push(id);
            let targets = members.iter().flat_map(|&(node, _)| graph.edges(node));
            out.edges.push(
                targets
                    .map(|&target| out.state[target as usize])
                    .filter(|&state| state != SKIPPED)
                    .map(|state| state - DONE)
                    .filter(|&target| std::mem::replace(&mut last_user[target as usize], id) != id),
            );
            out.weights.push(members.iter().map(|&(_, weight)| weight).sum());
            stack.truncate(depth as usize - 1);
        }
    }
    out
}
