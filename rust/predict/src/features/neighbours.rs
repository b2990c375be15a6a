//! Picks the target's neighbours: the known theorems that its proof may resemble or cite.

use interesting_base::progress::Progress;
use interesting_scoring::graph;
use interesting_scoring::library::Node;
use interesting_scoring::scores::{Given, Proofs};
use interesting_scoring::statements::StatementStore;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::numeric::log;
use super::similarity::{Comparison, Overlap, TargetVocabulary};
use super::{KnownTheorems, Target};
use crate::error::Result;

/// How many neighbours the model is shown: similar, recent and applicable theorems, and then the
/// premises of those.
pub const NEIGHBOURS: usize = 64;

/// How many neighbours are picked for their similarity to the target.
const SIMILAR: usize = 24;

/// How many neighbours are picked for being just above the target in its file.
const RECENT: usize = 8;

/// How many neighbours are picked because they seem to apply to the target.
const APPLICABLE: usize = 12;

/// For each neighbour to pick, this many candidates have their full statements compared.
const SHORTLIST_FACTOR: usize = 5;

/// How many candidates are shortlisted by a score of their constants alone.
type Shortlist = (usize, fn(Overlap) -> f32);

const SHORTLISTS: [Shortlist; 2] = [
    (SIMILAR * SHORTLIST_FACTOR, Overlap::jaccard),
    (APPLICABLE * SHORTLIST_FACTOR, Overlap::applicability),
];

/// How many known theorems one parallel task makes shortlists of.
const THEOREMS_PER_TASK: usize = 1 << 14;

/// The weight of a citation by a recent theorem, relative to one by a similar theorem.
const RECENT_VOTE_WEIGHT: f32 = 0.5;

/// A similar theorem's weight is its similarity to this power, so that the nearest dominate.
const SIMILARITY_EXPONENT: i32 = 4;

/// Added to each similar theorem's weight, so that the total is never 0.
const MIN_WEIGHT: f32 = 1e-9;

/// How much the proofs of the target's neighbours use one theorem.
#[derive(Clone, Copy, Default)]
pub struct Votes {
    /// The weighted share of the similar theorems that cite this one.
    pub cited: f32,
    /// The weighted share of the similar theorems that depend on this one, directly or not.
    pub reached: f32,
    /// The share of the recent theorems that cite this one.
    pub recent: f32,
    /// The greatest similarity of a candidate that cites this theorem.
    pub best_user: f32,
}

/// A target with its neighbours among the known theorems.
pub struct Neighbourhood<'a> {
    pub(super) known: &'a KnownTheorems<'a>,
    pub(super) store: &'a StatementStore<'a>,
    pub(super) target: &'a Target<'a>,
    vocabulary: TargetVocabulary,
    votes: FxHashMap<Node, Votes>,
    /// The most similar theorems with their similarities, best first.
    pub similar: Vec<(f32, Node)>,
    /// All the neighbours, the most similar first.
    pub theorems: Vec<Node>,
}

impl<'a> Neighbourhood<'a> {
    /// Finds the neighbours of `target`.
    pub fn new(
        known: &'a KnownTheorems<'a>,
        store: &'a StatementStore<'a>,
        target: &'a Target<'a>,
        progress: &dyn Progress,
    ) -> Result<Self> {
        let (library, vocabulary) = (known.library, TargetVocabulary::new(known, target.mentions));
        let chunks = known.theorems().par_chunks(THEOREMS_PER_TASK);
        let shortlists = chunks.map(|theorems| {
            let rough =
                Vec::from_iter(theorems.iter().map(|&t| vocabulary.loose_overlap(known, t)));
            SHORTLISTS.map(|(count, score)| {
                top(count, rough.iter().copied().map(score).zip(theorems.iter().copied()))
            })
        });
        let shortlists: Vec<_> = shortlists.collect();
        // Reversing each part keeps the later of two ties later.
        let shortlist = |kind: usize| {
            let parts = shortlists.iter().flat_map(|lists| lists[kind].iter().rev().copied());
            top(SHORTLISTS[kind].0, parts).into_iter().map(|(_, theorem)| theorem)
        };
        let above = known.theorems().iter().rev().take(known.in_file * usize::from(target.in_file));
        let recent = Vec::from_iter(above.take(RECENT).copied());
        let mut pool = recent.clone();
        extend_distinct(&mut pool, shortlist(0).chain(shortlist(1)), usize::MAX);
        store.fetch(pool.iter().copied(), progress)?;

        let (votes, similar, theorems) = Default::default();
        let mut this = Self { known, store, target, vocabulary, votes, similar, theorems };
        let pool = Vec::from_iter(pool.into_iter().rev().map(|t| (this.compare(t), t)));
        this.similar =
            top(SIMILAR, pool.iter().map(|(comparison, t)| (comparison.similarity(), *t)));
        let applicable =
            top(pool.len(), pool.iter().map(|(comparison, t)| (comparison.applicability(), *t)));
        this.count_votes(&recent, pool.iter().map(|(comparison, t)| (comparison.similarity(), *t)));

        let mut picked = Vec::from_iter(this.similar.iter().map(|pair| pair.1));
        extend_distinct(&mut picked, recent, NEIGHBOURS);
        let max_len = picked.len() + APPLICABLE;
        extend_distinct(&mut picked, applicable.iter().map(|pair| pair.1), max_len);
        let cited = picked.iter().flat_map(|&theorem| library.premises(theorem)).map(|&premise| {
            let Votes { cited, recent, .. } = this.votes(premise);
            (
                (cited + recent * RECENT_VOTE_WEIGHT) * log(library.stored_lengths(premise).0),
                premise,
            )
        });
        let cited = top(usize::MAX, cited);
        extend_distinct(
            &mut picked,
            cited.iter().chain(&applicable).map(|pair| pair.1),
            NEIGHBOURS,
        );
        store.fetch(picked.iter().copied(), progress)?;
        Ok(Self { theorems: picked, ..this })
    }

    /// Fills in `votes`. `pool` has every candidate, with its similarity.
    fn count_votes(&mut self, recent: &[Node], pool: impl Iterator<Item = (f32, Node)>) {
        let library = self.known.library;
        let mut cast = |theorems: &[Node], vote: &dyn Fn(&mut Votes)| {
            theorems.iter().for_each(|&theorem| vote(self.votes.entry(theorem).or_default()));
        };
        for (similarity, user) in pool {
            cast(library.premises(user), &|v| v.best_user = v.best_user.max(similarity));
        }
        for &user in recent {
            cast(library.premises(user), &|votes| votes.recent += 1.0 / RECENT as f32);
        }
        for (user, share) in similarity_weights(&self.similar) {
            cast(library.premises(user), &|votes| votes.cited += share);
            let below = graph::walk(&Proofs { library, given: &Given::default() }, &[user]);
            cast(&Vec::from_iter(below.iter().map(|step| step.0)), &|votes| votes.reached += share);
        }
    }

    pub(super) fn compare(&self, theorem: Node) -> Comparison {
        let missing = Default::default();
        let theirs = self.store.features(theorem).unwrap_or(&missing);
        Comparison::new(self.known, &self.vocabulary, &self.target.features, theorem, theirs)
    }

    pub(super) fn votes(&self, theorem: Node) -> Votes {
        self.votes.get(&theorem).copied().unwrap_or_default()
    }
}

/// A weight for each of the `similar` theorems. The weights add up to 1.
pub fn similarity_weights(similar: &[(f32, Node)]) -> impl Iterator<Item = (Node, f32)> {
    let weight = |similarity: f32| similarity.powi(SIMILARITY_EXPONENT) + MIN_WEIGHT;
    let total: f32 = similar.iter().map(|pair| weight(pair.0)).sum();
    similar.iter().map(move |&(similarity, theorem)| (theorem, weight(similarity) / total))
}

/// The `count` highest of `scored`, best first. In a tie, the later comes first.
fn top(count: usize, scored: impl Iterator<Item = (f32, Node)>) -> Vec<(f32, Node)> {
    // The bits of scores, which are not negative, sort as the scores do.
    let key = |(index, (score, node)): (u32, (f32, Node))| {
        (!(u64::from(score.to_bits()) << 32 | u64::from(index)), node)
    };
    let mut keyed = Vec::from_iter((0..).zip(scored).map(key));
    if count < keyed.len() {
        keyed.select_nth_unstable_by_key(count, |pair| pair.0);
        keyed.truncate(count);
    }
    keyed.sort_unstable();
    keyed.into_iter().map(|(key, node)| (f32::from_bits((!key >> 32) as u32), node)).collect()
}

/// Adds those of `more` that `list` lacks, until its length is `max_len`.
fn extend_distinct(list: &mut Vec<Node>, more: impl IntoIterator<Item = Node>, max_len: usize) {
    for node in more {
        if list.len() < max_len && !list.contains(&node) {
            list.push(node);
        }
    }
}
