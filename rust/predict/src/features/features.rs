//! The numbers that the model reads. Stored models depend on each of them: a change here, or in how
//! neighbours are picked, needs a new [`crate::model::FORMAT`], with this one kept for those models.

use std::sync::Arc;

use interesting_base::progress::{NoProgress, Progress};
use interesting_scoring::library::Node;
use interesting_scoring::scores::{self, Given};
use interesting_scoring::statements::Relation;

use super::neighbours::{NEIGHBOURS, Neighbourhood, shares};
use super::{log, subjects};
use crate::error::Result;

/// How many numbers describe the target.
pub const SUMMARY: usize = 36 + subjects::NUMBERS;

/// How many of those, at the start, are counts and lengths of the statement alone.
pub const COUNTS: usize = 7;

/// How many numbers describe a theorem, as seen from the target.
pub const PAIR: usize = 32;

/// Where the logarithm of its V stands among those, and its similarity.
pub const COST: usize = 1;
/// See [`COST`].
pub const SIMILARITY: usize = 2;

/// What the model reads of a target, whatever is given.
pub struct TargetFeatures {
    /// Its reading's text.
    pub text: Arc<str>,
    /// Its own numbers, and those of its vocabulary.
    pub summary: [f32; SUMMARY],
    /// Its neighbours. The places that are left over hold zeros.
    pub neighbours: [[f32; PAIR]; NEIGHBOURS],
}

/// A theorem that is given.
pub struct Premise {
    /// The theorem.
    pub node: Node,
    /// Its reading's text.
    pub text: Arc<str>,
    /// Its numbers.
    pub features: [f32; PAIR],
}

/// One set of premises.
pub struct Row {
    /// For each of the case's premises, whether it is in the set.
    pub given: Vec<bool>,
    /// The logarithm of each neighbour's V, given the set.
    pub remaining: [f32; NEIGHBOURS],
    /// The logarithm of the set's own V.
    pub covered: f32,
    /// Whether the set holds the target itself, in some form.
    pub is_restated: bool,
}

/// A target under some sets of premises.
pub struct Case {
    /// The target.
    pub outlook: Arc<TargetFeatures>,
    /// The premises of all the sets, without those that a proof of the target could not cite.
    pub premises: Vec<Premise>,
    /// The sets.
    pub rows: Vec<Row>,
}

pub(super) fn flag(holds: bool) -> f32 {
    f32::from(u8::from(holds))
}

pub(super) fn size(count: usize) -> f32 {
    log(count as u32)
}

/// The numbers of `parts`, of which there are `N` in all.
pub(super) fn joined<const N: usize>(parts: &[&[f32]]) -> [f32; N] {
    let mut all = [0.0; N];
    all.copy_from_slice(&parts.concat());
    all
}

impl Neighbourhood<'_> {
    /// What holds whatever is given.
    pub fn target_features(&self) -> Arc<TargetFeatures> {
        let pair = |place| self.theorems.get(place).map_or([0.0; PAIR], |&t| self.pair(t));
        let text = Arc::clone(&self.target.reading.text);
        Arc::new(TargetFeatures {
            text,
            summary: self.summary(),
            neighbours: std::array::from_fn(pair),
        })
    }

    /// The target, whose [`Self::outlook`] that is, under each of `sets` of theorems.
    pub fn case(
        &self,
        outlook: &Arc<TargetFeatures>,
        sets: &[&[Node]],
        progress: &dyn Progress,
    ) -> Result<Case> {
        let library = self.known.library;
        let mut nodes = sets.concat();
        nodes.sort_unstable();
        nodes.dedup();
        nodes.retain(|&node| self.known.has(node));
        self.store.fetch(nodes.iter().copied(), progress)?;
        let restating =
            Vec::from_iter(nodes.iter().copied().filter(|&node| self.is_restated(node)));
        let row = |set: &&[Node]| {
            let mut given = vec![false; nodes.len()];
            set.iter().flat_map(|node| nodes.binary_search(node)).for_each(|at| given[at] = true);
            let free = Given::for_proofs(library, set);
            let lines = scores::proof_lines(library, &free, &self.theorems, &NoProgress)?;
            let remaining = std::array::from_fn(|place| lines.get(place).map_or(0.0, |&v| log(v)));
            let known = Vec::from_iter(set.iter().copied().filter(|&node| self.known.has(node)));
            let covered = log(scores::joint_proof_lines(library, &Given::default(), &known));
            Ok(Row {
                given,
                remaining,
                covered,
                is_restated: restating.iter().any(|n| set.contains(n)),
            })
        };
        let rows = sets.iter().map(row).collect::<Result<_>>()?;
        let premises = nodes.iter().map(|&node| {
            let text = self.store.reading(node).map_or_else(Arc::default, |r| Arc::clone(&r.text));
            Premise { node, text, features: self.pair(node) }
        });
        Ok(Case { outlook: Arc::clone(outlook), premises: premises.collect(), rows })
    }

    /// Whether `theorem`, which was fetched, states what the target states.
    pub fn is_restated(&self, theorem: Node) -> bool {
        self.relation(theorem) == Some(Relation::Duplicate)
    }

    fn relation(&self, theorem: Node) -> Option<Relation> {
        self.target.statement.relation_to(&self.store.get(theorem)?)
    }

    /// The target's constants that some known theorem mentions, rarest first.
    fn rarest(&self) -> Vec<Node> {
        let mentions = self.target.mentions.iter().copied();
        let mut seen = Vec::from_iter(mentions.filter(|&constant| self.known.count(constant) > 0));
        seen.sort_by_key(|&constant| {
            (self.known.count(constant), self.known.library.name(constant))
        });
        seen
    }

    fn summary(&self) -> [f32; SUMMARY] {
        let (known, library, target) = (self.known, self.known.library, self.target);
        let (reading, rarest) = (&target.reading, self.rarest());
        let counts: [f32; COUNTS] = [
            size(reading.binders),
            size(reading.size),
            size(reading.patterns.len()),
            size(reading.abstractions),
            flag(reading.is_symmetric),
            size(target.mentions.len()),
            log(scores::vocabulary_length(library, &Given::default(), target.mentions)),
        ];
        let mean = |constant| known.costs(constant).sum / known.count(constant) as f32;
        let rare = [0, 1, 2].map(|place| {
            rarest.get(place).map_or([0.0; 5], |&constant| {
                let costs = known.costs(constant);
                [log(known.count(constant)), mean(constant), costs.least, costs.most, costs.last]
            })
        });
        let most = |of: &dyn Fn(Node) -> f32| rarest.iter().map(|&c| of(c)).fold(0.0, f32::max);
        let weight = |&constant: &Node| known.rarity(constant).pow(2) as f32;
        let weighted = rarest.iter().map(|c| weight(c) * mean(*c)).sum::<f32>();
        let vocabulary = [
            size(target.mentions.len() - rarest.len()),
            most(&mean),
            most(&|constant| known.costs(constant).least),
            weighted / rarest.iter().map(weight).sum::<f32>().max(1.0),
        ];
        let cost = |theorem| log(library.stored_lengths(theorem).0);
        let average = |of: &dyn Fn(Node) -> f32| {
            shares(&self.similar).map(|(theorem, share)| share * of(theorem)).sum::<f32>()
        };
        let typical = average(&cost);
        let (similarity, nearest) = self.similar.first().map_or((0.0, 0.0), |&(s, t)| (s, cost(t)));
        let above = known.theorems.last().filter(|_| target.in_file && known.in_file > 0);
        let neighbours = [
            typical,
            average(&|theorem| (cost(theorem) - typical).abs()),
            average(&|theorem| log(library.declaration(theorem).own_lines)),
            average(&|theorem| flag(library.premises(theorem).is_empty())),
            similarity,
            nearest,
            self.similar.last().map_or(0.0, |pair| pair.0),
            above.map_or(0.0, |_| size(known.in_file)),
            above.map_or(0.0, |&theorem| cost(theorem)),
            above.map_or(0.0, |&theorem| self.likeness(theorem).similarity()),
        ];
        let subjects = subjects::numbers(known, target);
        joined(&[&counts, rare.as_flattened(), &vocabulary, &neighbours, subjects.as_flattened()])
    }

    fn pair(&self, theorem: Node) -> [f32; PAIR] {
        let (known, library) = (self.known, self.known.library);
        let (like, votes) = (self.likeness(theorem), self.votes(theorem));
        let distance = known.distance(theorem).filter(|_| self.target.in_file);
        let relation =
            (like.constants.contained() == 1.0).then(|| self.relation(theorem)).flatten();
        let (ours, theirs) = (&self.target.reading, self.store.reading(theorem));
        let overlaps = [like.constants, like.near_constants, like.patterns, like.stems]
            .map(|overlap| [overlap.jaccard(), overlap.covered(), overlap.contained()]);
        joined(&[
            &[1.0, log(library.stored_lengths(theorem).0), like.similarity()],
            overlaps.as_flattened(),
            &[like.conclusions.jaccard(), like.rewrite.contained(), like.rewrite.covered()],
            &[votes.cited.sqrt(), votes.reached.sqrt(), votes.recent, votes.best_user],
            &[
                log(library.declaration(theorem).own_lines),
                size(library.premises(theorem).len()),
                log(known.count(theorem)),
                distance.map_or(0.0, |distance| 1.0 / (distance.max(1) as f32).sqrt()),
                flag(distance.is_some()),
                flag(library.name(theorem) != library.full_name(theorem)),
                flag(relation == Some(Relation::Duplicate)),
                flag(relation == Some(Relation::Instance)),
                theirs.map_or(0.0, |theirs| size(theirs.size) - size(ours.size)),
                theirs.map_or(0.0, |theirs| size(theirs.binders) - size(ours.binders)),
            ],
        ])
    }
}
