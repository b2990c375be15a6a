//! Computes the model's input vectors from a target and its neighbours.

use std::sync::Arc;

use interesting_base::progress::{NoProgress, Progress};
use interesting_scoring::library::Node;
use interesting_scoring::scores::{self, Given};
use interesting_scoring::statements::Relation;

use super::case::{
    COUNT_FEATURES, Case, PAIR_FEATURES, Premise, PremiseSet, SUMMARY_FEATURES, TargetFeatures,
};
use super::neighbours::{Neighbourhood, similarity_weights};
use super::numeric::{concat, flag, log, log_len};
use super::{definitions, program};
use crate::error::Result;

/// How many of the target's rarest constants have their cost statistics among the features.
const RARE_CONSTANTS: usize = 3;

impl Neighbourhood<'_> {
    /// The features of the target that do not depend on the premises.
    pub fn target_features(&self) -> Arc<TargetFeatures> {
        let pair_features = |index| {
            self.theorems.get(index).map_or([0.0; PAIR_FEATURES], |&t| self.pair_features(t))
        };
        let text = Arc::clone(&self.target.features.text);
        Arc::new(TargetFeatures {
            text,
            summary: self.summary(),
            neighbours: std::array::from_fn(pair_features),
            program: program::features(self.known, self.target),
        })
    }

    /// The model's input for each of `sets` of premises. `target_features` must come from
    /// [`Self::target_features`].
    pub fn case(
        &self,
        target_features: &Arc<TargetFeatures>,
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
        let constants = self.rarest_constants();
        let supplies = Vec::from_iter(nodes.iter().map(|&node| self.supply(&constants, node)));
        let premise_set = |set: &&[Node]| {
            let mut given = vec![false; nodes.len()];
            set.iter().flat_map(|node| nodes.binary_search(node)).for_each(|at| given[at] = true);
            let free = Given::for_proofs(library, set);
            let lines = scores::proof_lines(library, &free, &self.theorems, &NoProgress)?;
            let remaining = std::array::from_fn(|index| lines.get(index).map_or(0.0, |&v| log(v)));
            let known = Vec::from_iter(set.iter().copied().filter(|&node| self.known.has(node)));
            let covered = log(scores::joint_proof_lines(library, &Given::default(), &known));
            let supplied = supplies.iter().zip(&given).filter_map(|(s, &is)| is.then_some(s));
            Ok(PremiseSet {
                gaps: self.gaps(&constants, &Vec::from_iter(supplied)),
                given,
                remaining,
                covered,
                is_restated: restating.iter().any(|n| set.contains(n)),
            })
        };
        let premise_sets = sets.iter().map(premise_set).collect::<Result<_>>()?;
        let premises = nodes.iter().map(|&node| {
            let text = self.store.features(node).map_or_else(Arc::default, |r| Arc::clone(&r.text));
            Premise { node, text, features: self.pair_features(node) }
        });
        Ok(Case { target: Arc::clone(target_features), premises: premises.collect(), premise_sets })
    }

    /// Whether `theorem`, which must have been fetched, has the same statement as the target.
    pub fn is_restated(&self, theorem: Node) -> bool {
        self.relation(theorem) == Some(Relation::Duplicate)
    }

    fn relation(&self, theorem: Node) -> Option<Relation> {
        self.target.statement.relation_to(&self.store.get(theorem)?)
    }

    /// The target's constants that some known theorem mentions, rarest first.
    pub(super) fn rarest_constants(&self) -> Vec<Node> {
        let mentions = self.target.mentions.iter().copied();
        let mut seen = Vec::from_iter(mentions.filter(|&constant| self.known.count(constant) > 0));
        seen.sort_by_key(|&constant| {
            (self.known.count(constant), self.known.library.name(constant))
        });
        seen
    }

    /// The features of the target: counts, the costs of theorems about its rarest constants, those
    /// of its neighbours, and the shape of its definitions.
    fn summary(&self) -> [f32; SUMMARY_FEATURES] {
        let (known, library, target) = (self.known, self.known.library, self.target);
        let (features, rarest_constants) = (&target.features, self.rarest_constants());
        let counts: [f32; COUNT_FEATURES] = [
            log_len(features.binders),
            log_len(features.size),
            log_len(features.patterns.len()),
            log_len(features.abstractions),
            flag(features.is_symmetric),
            log_len(target.mentions.len()),
            log(scores::vocabulary_length(library, &Given::default(), target.mentions)),
        ];
        let mean = |constant| known.mean_cost(constant);
        let rare = std::array::from_fn::<_, RARE_CONSTANTS, _>(|index| {
            rarest_constants.get(index).map_or([0.0; 5], |&constant| {
                let costs = known.costs(constant);
                [log(known.count(constant)), mean(constant), costs.min, costs.max, costs.last]
            })
        });
        let max_over =
            |of: &dyn Fn(Node) -> f32| rarest_constants.iter().map(|&c| of(c)).fold(0.0, f32::max);
        let weight = |&constant: &Node| known.rarity(constant).pow(2) as f32;
        let weighted = rarest_constants.iter().map(|c| weight(c) * mean(*c)).sum::<f32>();
        let vocabulary = [
            log_len(target.mentions.len() - rarest_constants.len()),
            max_over(&mean),
            max_over(&|constant| known.costs(constant).min),
            weighted / rarest_constants.iter().map(weight).sum::<f32>().max(1.0),
        ];
        let cost = |theorem| log(library.stored_lengths(theorem).0);
        let average = |of: &dyn Fn(Node) -> f32| {
            similarity_weights(&self.similar)
                .map(|(theorem, share)| share * of(theorem))
                .sum::<f32>()
        };
        let typical = average(&cost);
        let (similarity, nearest) = self.similar.first().map_or((0.0, 0.0), |&(s, t)| (s, cost(t)));
        let above = known.theorems().last().filter(|_| target.in_file && known.in_file > 0);
        let neighbours = [
            typical,
            average(&|theorem| (cost(theorem) - typical).abs()),
            average(&|theorem| log(library.declaration(theorem).own_lines)),
            average(&|theorem| flag(library.premises(theorem).is_empty())),
            similarity,
            nearest,
            self.similar.last().map_or(0.0, |&(similarity, _)| similarity),
            above.map_or(0.0, |_| log_len(known.in_file)),
            above.map_or(0.0, |&theorem| cost(theorem)),
            above.map_or(0.0, |&theorem| self.compare(theorem).similarity()),
        ];
        let definitions = definitions::features(known, target);
        concat(&[
            &counts,
            rare.as_flattened(),
            &vocabulary,
            &neighbours,
            definitions.as_flattened(),
        ])
    }

    /// The features of `theorem` in relation to the target. The first is always 1, which tells a
    /// theorem from padding.
    fn pair_features(&self, theorem: Node) -> [f32; PAIR_FEATURES] {
        let (known, library) = (self.known, self.known.library);
        let (comparison, votes) = (self.compare(theorem), self.votes(theorem));
        let distance = known.distance(theorem).filter(|_| self.target.in_file);
        let relation =
            (comparison.constants.contained() == 1.0).then(|| self.relation(theorem)).flatten();
        let (ours, theirs) = (&self.target.features, self.store.features(theorem));
        let overlaps = [
            comparison.constants,
            comparison.near_constants,
            comparison.patterns,
            comparison.stems,
        ]
        .map(|overlap| [overlap.jaccard(), overlap.covered(), overlap.contained()]);
        concat(&[
            &[1.0, log(library.stored_lengths(theorem).0), comparison.similarity()],
            overlaps.as_flattened(),
            &[
                comparison.conclusions.jaccard(),
                comparison.rewrite.contained(),
                comparison.rewrite.covered(),
            ],
            &[votes.cited.sqrt(), votes.reached.sqrt(), votes.recent, votes.best_user],
            &[
                log(library.declaration(theorem).own_lines),
                log_len(library.premises(theorem).len()),
                log(known.count(theorem)),
                distance.map_or(0.0, |distance| 1.0 / (distance.max(1) as f32).sqrt()),
                flag(distance.is_some()),
                flag(library.name(theorem) != library.full_name(theorem)),
                flag(relation == Some(Relation::Duplicate)),
                flag(relation == Some(Relation::Instance)),
                theirs.map_or(0.0, |theirs| log_len(theirs.size) - log_len(ours.size)),
                theirs.map_or(0.0, |theirs| log_len(theirs.binders) - log_len(ours.binders)),
            ],
        ])
    }
}
