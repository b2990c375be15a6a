//! Picks the known theorems that a proof of the target may resemble or rest on.

use interesting_base::progress::Progress;
use interesting_scoring::graph;
use interesting_scoring::library::Node;
use interesting_scoring::scores::{Given, Proofs};
use interesting_scoring::statements::StatementStore;
use rustc_hash::FxHashMap;

use super::likeness::{Likeness, Vocabulary};
use super::{KnownTheorems, Target};
use crate::error::Result;

/// How many theorems the model is shown.
pub const NEIGHBOURS: usize = 64;

/// How many of those are the most similar, stand right above, and look as if they applied. The rest
/// are what the first two kinds cite.
const SIMILAR: usize = 24;
const RECENT: usize = 8;
const APT: usize = 12;

/// For each one that is picked, the statements of this many are compared.
const SHORTLIST: usize = 5;

/// What the proofs of other theorems say of one.
#[derive(Clone, Copy, Default)]
pub struct Votes {
    /// The share of the similar theorems that cite it, the most similar counting most.
    pub cited: f32,
    /// The same for those that rest on it.
    pub reached: f32,
    /// The share of the theorems right above that cite it.
    pub recent: f32,
    /// The greatest similarity of a theorem that cites it.
    pub best_user: f32,
}

/// A target among the known theorems.
pub struct Neighbourhood<'a> {
    pub(super) known: &'a KnownTheorems<'a>,
    pub(super) store: &'a StatementStore<'a>,
    pub(super) target: &'a Target<'a>,
    vocabulary: Vocabulary,
    votes: FxHashMap<Node, Votes>,
    /// The most similar theorems with their similarities, best first.
    pub similar: Vec<(f32, Node)>,
    /// All that were picked, those first.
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
        let (library, vocabulary) = (known.library, Vocabulary::new(known, target.mentions));
        let rough = Vec::from_iter(known.theorems.iter().map(|&t| vocabulary.loosely(known, t)));
        let shortlist = |count, score: fn(_) -> f32| {
            let scored = rough.iter().copied().map(score).zip(known.theorems.iter().copied());
            best(count * SHORTLIST, scored).into_iter().map(|(_, theorem)| theorem)
        };
        let above = known.theorems.iter().rev().take(known.in_file * usize::from(target.in_file));
        let recent = Vec::from_iter(above.take(RECENT).copied());
        let mut pool = recent.clone();
        let found = shortlist(SIMILAR, |o| o.jaccard()).chain(shortlist(APT, |o| o.aptness()));
        add(&mut pool, found, usize::MAX);
        store.fetch(pool.iter().copied(), progress)?;

        let (votes, similar, theorems) = Default::default();
        let mut this = Self { known, store, target, vocabulary, votes, similar, theorems };
        let pool = Vec::from_iter(pool.into_iter().rev().map(|t| (this.likeness(t), t)));
        this.similar = best(SIMILAR, pool.iter().map(|(like, t)| (like.similarity(), *t)));
        let apt = best(pool.len(), pool.iter().map(|(like, t)| (like.aptness(), *t)));
        this.vote(&recent, pool.iter().map(|(like, t)| (like.similarity(), *t)));

        let mut picked = Vec::from_iter(this.similar.iter().map(|pair| pair.1));
        add(&mut picked, recent, NEIGHBOURS);
        let most = picked.len() + APT;
        add(&mut picked, apt.iter().map(|pair| pair.1), most);
        let cited = picked.iter().flat_map(|&theorem| library.premises(theorem)).map(|&premise| {
            let Votes { cited, recent, .. } = this.votes(premise);
            ((cited + recent / 2.0) * super::log(library.stored_lengths(premise).0), premise)
        });
        let cited = best(usize::MAX, cited);
        add(&mut picked, cited.iter().chain(&apt).map(|pair| pair.1), NEIGHBOURS);
        store.fetch(picked.iter().copied(), progress)?;
        Ok(Self { theorems: picked, ..this })
    }

    fn vote(&mut self, recent: &[Node], pool: impl Iterator<Item = (f32, Node)>) {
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
        for (user, share) in shares(&self.similar) {
            cast(library.premises(user), &|votes| votes.cited += share);
            let below = graph::walk(&Proofs { library, given: &Given::default() }, &[user]);
            cast(&Vec::from_iter(below.iter().map(|step| step.0)), &|votes| votes.reached += share);
        }
    }

    pub(super) fn likeness(&self, theorem: Node) -> Likeness {
        let missing = Default::default();
        let theirs = self.store.reading(theorem).unwrap_or(&missing);
        Likeness::new(self.known, (&self.vocabulary, &self.target.reading), (theorem, theirs))
    }

    pub(super) fn votes(&self, theorem: Node) -> Votes {
        self.votes.get(&theorem).copied().unwrap_or_default()
    }
}

/// Weights for `similar` that add up to 1.
pub fn shares(similar: &[(f32, Node)]) -> impl Iterator<Item = (Node, f32)> {
    let weight = |similarity: f32| similarity.powi(4) + 1e-9;
    let total: f32 = similar.iter().map(|pair| weight(pair.0)).sum();
    similar.iter().map(move |&(similarity, theorem)| (theorem, weight(similarity) / total))
}

/// The `count` highest, first to last. Of equals, the later comes first.
fn best(count: usize, scored: impl Iterator<Item = (f32, Node)>) -> Vec<(f32, Node)> {
    // The bits of scores, which are not negative, sort as the scores do.
    let key = |(place, (score, node)): (u32, (f32, Node))| {
        (!(u64::from(score.to_bits()) << 32 | u64::from(place)), node)
    };
    let mut keyed = Vec::from_iter((0..).zip(scored).map(key));
    if count < keyed.len() {
        keyed.select_nth_unstable_by_key(count, |pair| pair.0);
        keyed.truncate(count);
    }
    keyed.sort_unstable();
    keyed.into_iter().map(|(key, node)| (f32::from_bits((!key >> 32) as u32), node)).collect()
}

/// Adds those of `more` that are new, until `list` has `most`.
fn add(list: &mut Vec<Node>, more: impl IntoIterator<Item = Node>, most: usize) {
    for node in more {
        if list.len() < most && !list.contains(&node) {
            list.push(node);
        }
    }
}
