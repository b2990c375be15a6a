//! The scores that follow from V and L: interestingness, users and utility. Significance joins them.

use std::cmp::Reverse;

use interesting_base::progress::Progress;
use rayon::prelude::*;

use super::significance::{Credit, SignificanceParts};
use super::users::Users;
use crate::error::Result;
use crate::library::lengths::{Given, description_lengths, interestingness, proof_lines};
use crate::library::{Library, ModuleId, Node};

/// The fewest theorems that are worth a parallel task.
const MIN_TASK_SIZE: usize = 1024;

/// The scores of one theorem, except its percentile, which needs a [`super::Population`].
#[derive(Clone, Copy, Debug)]
pub struct Score {
    /// The theorem.
    pub node: Node,
    /// V(T | P).
    pub proof_lines: u32,
    /// L(T | P).
    pub description_length: u32,
    /// I(T | P).
    pub interestingness: f64,
    /// The theorem's significance.
    pub significance: f64,
    /// What the significance is computed from.
    pub significance_parts: SignificanceParts,
    /// How many of the loaded theorems cite this one.
    pub users: u32,
    /// users · V(T | ∅).
    pub utility: u64,
    /// The premise with the largest V, and that V.
    pub carrier: Option<(Node, u32)>,
}

/// The I of `theorem` with nothing given.
pub fn stored_interestingness(library: &Library, theorem: Node) -> f64 {
    let (proof_lines, description_length) = library.stored_lengths(theorem);
    interestingness(proof_lines, description_length)
}

/// The theorems of `modules` that are ranked. Deprecated ones are included if `deprecated` is true.
pub fn theorems(library: &Library, modules: &[ModuleId], deprecated: bool) -> Vec<Node> {
    modules.iter().flat_map(|&module| library.ranked_theorems(module, deprecated)).collect()
}

/// Scores `theorems`, counting their users in the `loaded` modules.
pub fn score(
    library: &Library,
    loaded: &[ModuleId],
    given: &Given,
    theorems: &[Node],
    progress: &dyn Progress,
) -> Result<Vec<Score>> {
    score_with(library, &Users::among(library, loaded), given, theorems, progress)
}

/// Scores `theorems`, which have these `users`.
pub fn score_with(
    library: &Library,
    users: &Users,
    given: &Given,
    theorems: &[Node],
    progress: &dyn Progress,
) -> Result<Vec<Score>> {
    let premises = |node| library.premises(library.original(node));
    let mut conditional = Vec::new();
    if !given.is_empty() {
        conditional = vec![(0, 0); library.size()];
        let roots =
            [theorems, &theorems.iter().flat_map(|&t| premises(t)).copied().collect::<Vec<_>>()]
                .concat();
        for (&node, v) in roots.iter().zip(proof_lines(library, given, &roots, progress)?) {
            conditional[node as usize].0 = v;
        }
        for (&node, l) in
            theorems.iter().zip(description_lengths(library, given, theorems, progress)?)
        {
            conditional[node as usize].1 = l;
        }
    }
    let lengths = |node: Node| {
        conditional.get(node as usize).copied().unwrap_or_else(|| library.stored_lengths(node))
    };
    let parts = Credit::new(library, users, given, theorems).parts(theorems);
    let score = |(&node, parts): (&Node, SignificanceParts)| {
        let ((proof_lines, description_length), users) = (lengths(node), users.of_premise(node));
        let carrier = (premises(node).iter().map(|&premise| (premise, lengths(premise).0)))
            .filter(|&(_, carried)| carried > 0 && proof_lines > 0)
            .max_by_key(|&(premise, carried)| (carried, Reverse(library.name(premise))));
        Score {
            node,
            proof_lines,
            description_length,
            interestingness: interestingness(proof_lines, description_length),
            significance: parts.significance(),
            significance_parts: parts,
            users,
            utility: u64::from(users) * u64::from(library.stored_lengths(node).0),
            carrier,
        }
    };
    Ok(theorems.par_iter().zip(parts).with_min_len(MIN_TASK_SIZE).map(score).collect())
}
