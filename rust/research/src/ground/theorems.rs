//! The theorem graph: the *seeds*, which are the theorems nearest to a text, and their premises.

use indexmap::IndexSet;
use interesting_base::ragged::Ragged;
use interesting_scoring::library::Library;
use rustc_hash::FxHashSet;
use serde::Serialize;

use super::index::Index;
use super::propagate::{HOPS, Pooling, propagate, top_indices};

/// How many theorems the graph starts from, unless more are to be listed.
pub const SEEDS: usize = 100;

/// The maximum number of shared premises that are reported.
const MAX_FOUNDATIONS: usize = 5;

/// The weights of keywords and of the theorem graph in a retrieval score.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Weights {
    /// The weight k in `own = (1 − k) · cosine + k · keyword score`.
    pub keywords: f32,
    /// The weight g in `score = (1 − g) · own + g · max(neighbours)`.
    pub graph: f32,
}

impl Weights {
    /// The default weights, which did best on the tuning half of `evaluate Init Std --docstrings`.
    pub const SHIPPED: Self = Self { keywords: 0.2, graph: 0.4 };

    /// Each declaration's own score, `(1 − k) · cosine + k · keyword score`, where k is the weight
    /// `self.keywords`.
    pub fn own(self, cosines: &[f32], keywords: &[f32]) -> Vec<f32> {
        cosines.iter().zip(keywords).map(|(c, k)| c + self.keywords * (k - c)).collect()
    }
}

/// The best-scoring theorems of an index and their premises, with the edges between them.
pub struct TheoremGraph {
    /// The index rows of the graph's theorems, seeds first. A *member* is a position in this set.
    pub members: IndexSet<usize>,
    /// The pairs (theorem, premise), as members.
    edges: Vec<(usize, usize)>,
    own: Vec<f32>,
    /// The lowest own score of a seed. No theorem outside the graph has a higher one.
    floor: f32,
}

impl TheoremGraph {
    /// The graph of the `seeds` rows with the highest `own` scores, and of their premises to a
    /// depth of [`HOPS`].
    pub fn grow(library: &Library, index: &Index, own: &[f32], seeds: usize) -> Self {
        let premises = |row: usize| {
            let nodes = library.premises(index.nodes[row]).iter();
            nodes.filter_map(|premise| index.nodes.binary_search(premise).ok())
        };
        let (mut members, mut grown) = (IndexSet::<_>::from_iter(top_indices(own, seeds)), 0);
        let floor = members.last().map_or(0.0, |&row| own[row]);
        for _ in 0..HOPS {
            let frontier = Vec::from_iter(members.iter().skip(grown).copied());
            grown = members.len();
            members.extend(frontier.into_iter().flat_map(premises));
        }
        let edges = members.iter().enumerate().flat_map(|(member, &row)| {
            premises(row).filter_map(|row| members.get_index_of(&row)).map(move |to| (member, to))
        });
        Self {
            edges: edges.collect(),
            own: members.iter().map(|&row| own[row]).collect(),
            floor,
            members,
        }
    }

    /// The index row of `member`.
    pub fn row(&self, member: usize) -> usize {
        self.members[member]
    }

    /// The premises that two or more of `listed` depend on within [`HOPS`] steps, each with the
    /// number that do. Returns at most [`MAX_FOUNDATIONS`], the most widely shared first.
    pub fn foundations(&self, listed: impl Iterator<Item = usize>) -> Vec<(usize, usize)> {
        let premises =
            Ragged::group(self.own.len(), || self.edges.iter().map(|&(a, b)| (a as u32, b)));
        let mut under = vec![0.0; self.own.len()];
        for member in listed {
            let reached = (0..HOPS).fold(FxHashSet::from_iter([member]), |known, _| {
                known.iter().flat_map(|&from| premises.row(from)).chain(&known).copied().collect()
            });
            reached
                .into_iter()
                .filter(|&other| other != member)
                .for_each(|other| under[other] += 1.0);
        }
        let shared = top_indices(&under, MAX_FOUNDATIONS)
            .into_iter()
            .map(|member| (member, under[member] as usize));
        shared.filter(|&(_, under)| under > 1).collect()
    }

    /// The best `count` members with their scores, `(1 − g) · own + g · max(neighbours)`, where g
    /// is `weights.graph`.
    pub fn ranked(&self, weights: Weights, count: usize) -> Vec<(usize, f32)> {
        let scores = propagate(&self.own, &self.edges, weights.graph, Pooling::Max(self.floor));
        top_indices(&scores, count).into_iter().map(|member| (member, scores[member])).collect()
    }
}
