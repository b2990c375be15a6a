//! The theorem graph: the *seeds*, which are the theorems nearest to a text, and their premises.

use indexmap::IndexSet;
use interesting_base::ragged::Ragged;
use interesting_scoring::library::Library;
use rustc_hash::FxHashSet;

use super::index::Index;
use super::propagate::{HOPS, Pooling, best, propagate, top_indices};

/// How many theorems the graph starts from, unless more are to be listed.
pub const SEEDS: usize = 100;

/// The maximum number of shared premises that are reported.
const MAX_FOUNDATIONS: usize = 5;

/// The best-scoring theorems of an index and their premises, with the edges between them.
pub struct TheoremGraph {
    /// The index rows of the graph's theorems, seeds first. A *member* is a position in this set.
    pub members: IndexSet<usize>,
    /// The pairs (theorem, premise), as members.
    pub edges: Vec<(usize, usize)>,
    /// How many of the members are seeds.
    pub seeds: usize,
    /// Each member's own score.
    pub own: Vec<f32>,
    /// The lowest own score of a seed.
    floor: f32,
}

impl TheoremGraph {
    /// The graph of the `seeds` rows with the highest `own` scores, and of their premises to a
    /// depth of [`HOPS`].
    pub fn grow(library: &Library, index: &Index, own: &[f32], seeds: usize) -> Self {
        Self::around(library, index, own, top_indices(own, seeds))
    }

    /// The graph of the rows `seeds`, and of their premises to a depth of [`HOPS`].
    pub fn around(library: &Library, index: &Index, own: &[f32], seeds: Vec<usize>) -> Self {
        let premises = |row: usize| {
            let nodes = library.premises(index.nodes[row]).iter();
            nodes.filter_map(|premise| index.nodes.binary_search(premise).ok())
        };
        let (mut members, mut grown) = (IndexSet::<_>::from_iter(seeds), 0);
        let floor = members.iter().map(|&row| own[row]).reduce(f32::min).unwrap_or(0.0);
        let seeds = members.len();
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
            seeds,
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

    /// Each member's score, `(1 − g) · own + g · max(neighbours)`, where g is `weight`.
    pub fn scores(&self, weight: f32) -> Vec<f32> {
        propagate(&self.own, &self.edges, weight, Pooling::Max(self.floor))
    }

    /// The best `count` members with their [`Self::scores`].
    pub fn ranked(&self, weight: f32, count: usize) -> Vec<(usize, f32)> {
        best(&self.scores(weight), count)
    }
}
