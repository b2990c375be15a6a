//! The scores that follow from V and L: interestingness, users, utility and percentile.

use std::cmp::Reverse;

use interesting_base::progress::Progress;
use rayon::prelude::*;

use crate::error::Result;
use crate::facts::{Flags, Role};
use crate::library::lengths::{Given, description_lengths, proof_lines};
use crate::library::{Library, ModuleId, Node};

/// The scores of one theorem, but for its percentile, which needs a [`Population`].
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
    /// How many of the loaded theorems cite it.
    pub users: u32,
    /// users · V(T | ∅).
    pub utility: u64,
    /// The premise with the largest V, and that V.
    pub carrier: Option<(Node, u32)>,
}

/// I = 100 · V / L.
pub fn interestingness(proof_lines: impl Into<f64>, description_length: u32) -> f64 {
    100.0 * proof_lines.into() / f64::from(description_length.max(1))
}

/// The theorems of `modules` that are ranked.
pub fn theorems(library: &Library, modules: &[ModuleId], deprecated: bool) -> Vec<Node> {
    let ranked = |&node: &Node| {
        let declaration = library.declaration(node);
        declaration.role.is_scored() && (deprecated || !declaration.flags.has(Flags::DEPRECATED))
    };
    modules.iter().flat_map(|&module| library.nodes(module)).filter(ranked).collect()
}

/// For each constant, how many theorems of the `loaded` modules cite it.
pub fn users(library: &Library, loaded: &[ModuleId]) -> Vec<u32> {
    let mut users = vec![0; library.size()];
    let nodes = loaded.iter().flat_map(|&module| library.nodes(module));
    for node in nodes.filter(|&node| library.declaration(node).role == Role::THEOREM) {
        library.premises(node).iter().for_each(|&premise| users[premise as usize] += 1);
    }
    users
}

/// Scores `theorems`, counting their users in the `loaded` modules.
pub fn score(
    library: &Library,
    loaded: &[ModuleId],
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
    let users = users(library, loaded);
    let score = |&node: &Node| {
        let ((proof_lines, description_length), users) = (lengths(node), users[node as usize]);
        let carrier = (premises(node).iter().map(|&premise| (premise, lengths(premise).0)))
            .filter(|&(_, carried)| carried > 0 && proof_lines > 0)
            .max_by_key(|&(premise, carried)| (carried, Reverse(library.name(premise))));
        Score {
            node,
            proof_lines,
            description_length,
            interestingness: interestingness(proof_lines, description_length),
            users,
            utility: u64::from(users) * u64::from(library.stored_lengths(node).0),
            carrier,
        }
    };
    Ok(theorems.par_iter().with_min_len(1024).map(score).collect())
}

/// The values of I among which a percentile is taken.
pub struct Population(Vec<f64>);

impl Population {
    /// The population with these values.
    pub fn new(values: impl Iterator<Item = f64>) -> Self {
        let mut values: Vec<_> = values.collect();
        values.par_sort_unstable_by_key(|value| value.to_bits());
        Self(values)
    }

    /// `theorems`, each with nothing given.
    pub fn unconditional(library: &Library, theorems: &[Node]) -> Self {
        let lengths = theorems.iter().map(|&node| library.stored_lengths(node));
        Self::new(lengths.map(|(v, l)| interestingness(v, l)))
    }

    /// How many theorems it has.
    pub fn size(&self) -> usize {
        self.0.len()
    }

    /// The share of them whose I is lower than `interestingness`, from 0 to 100.
    pub fn percentile(&self, interestingness: f64) -> f64 {
        100.0 * self.below(interestingness) as f64 / self.0.len().max(1) as f64
    }

    fn below(&self, interestingness: f64) -> usize {
        self.0.partition_point(|&other| other < interestingness)
    }

    /// How the values above 0 are spread, in bins of equal width on a logarithmic scale.
    pub fn histogram(&self) -> Vec<Bin> {
        let positive = &self.0[self.below(f64::MIN_POSITIVE)..];
        let (Some(&least), Some(&most)) = (positive.first(), positive.last()) else {
            return Vec::new();
        };
        let edge = |step: i32| 10_f64.powf(f64::from(step) / BINS_PER_DECADE);
        // Starting low spares the question of how the logarithm was rounded.
        let steps = (least.log10() * BINS_PER_DECADE) as i32 - 2..;
        let bins = steps.map(|step| (edge(step), edge(step + 1)));
        let bins = bins.skip_while(|bin| bin.1 <= least).take_while(|bin| bin.0 <= most);
        bins.map(|(from, to)| Bin { from, to, count: self.below(to) - self.below(from) }).collect()
    }
}

const BINS_PER_DECADE: f64 = 10.0;

/// One bar of a histogram.
#[derive(Clone, Copy, Debug, serde::Serialize)]
pub struct Bin {
    /// The least I that it holds.
    pub from: f64,
    /// The least I above it.
    pub to: f64,
    /// How many theorems it holds.
    pub count: usize,
}
