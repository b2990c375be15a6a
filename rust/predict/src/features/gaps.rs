//! Gaps: how much of the target's statement a set of premises says nothing about. The premises of a
//! proof usually mention all that its statement does, so a gap means that a lemma is still missing.
//! No gap grows when a premise is added.

use interesting_scoring::library::Node;
use interesting_scoring::statements::Part;

use super::neighbours::Neighbourhood;
use super::numeric::{concat, flag, log};
use super::similarity::pattern_weight;

/// The number of gaps of one set of premises.
pub const GAPS: usize = 20;

/// How many of the target's rarest constants have a gap of their own.
const RARE_CONSTANTS: usize = 3;

/// What one premise has in common with the target.
pub struct Supply {
    /// The indices of the shared constants, among the target's rarest first.
    constants: Vec<usize>,
    /// The indices of the shared patterns, among the target's.
    patterns: Vec<usize>,
    /// The premise's ln(1 + V).
    cost: f32,
    /// Measures of the premise's use, of which a set has the greatest.
    merits: [f32; 6],
    /// Measures of the premise's use, of which a set has the sum.
    counts: [f32; 3],
}

/// The mean of the values in `pairs`, each with its weight.
fn weighted_mean(pairs: impl Iterator<Item = (f32, f32)>) -> f32 {
    let (sum, total) = pairs.fold((0.0, 0.0), |(sum, total), (x, w)| (sum + x * w, total + w));
    sum / f32::max(total, 1.0)
}

impl Neighbourhood<'_> {
    /// What `premise` offers. `constants` must come from [`Self::rarest_constants`].
    pub(super) fn supply(&self, constants: &[Node], premise: Node) -> Supply {
        let (library, ours) = (self.known.library, &self.target.features.patterns);
        let theirs = self.store.features(premise).map_or(&[][..], |features| &features.patterns);
        let shared = theirs.iter().flat_map(|p| ours.binary_search_by_key(&p.hash, |own| own.hash));
        let is_mentioned = |&index: &usize| library.mentions(premise).contains(&constants[index]);
        let (comparison, votes) = (self.compare(premise), self.votes(premise));
        let (cost, similarity) = (log(library.stored_lengths(premise).0), comparison.similarity());
        let distance = self.known.distance(premise).filter(|_| self.target.in_file);
        let nearness = distance.map_or(0.0, |distance| 1.0 / distance.max(1) as f32);
        let covered = comparison.constants.covered();
        Supply {
            constants: (0..constants.len()).filter(is_mentioned).collect(),
            patterns: shared.collect(),
            cost,
            merits: [
                cost,
                similarity,
                comparison.applicability(),
                nearness,
                cost * similarity,
                covered,
            ],
            counts: [votes.cited, votes.recent, flag(comparison.constants.contained() == 1.0)],
        }
    }

    /// The gaps that the premises with these `supplies` leave.
    pub(super) fn gaps(&self, constants: &[Node], supplies: &[&Supply]) -> [f32; GAPS] {
        let (known, patterns) = (self.known, &self.target.features.patterns);
        // The greatest cost of a premise that has the constant or the pattern, or else 0.
        let best = |count, shared: fn(&Supply) -> &[usize]| {
            let mut best = vec![0.0_f32; count];
            for supply in supplies {
                shared(supply).iter().for_each(|&at| best[at] = best[at].max(supply.cost));
            }
            best
        };
        let by_constant = best(constants.len(), |supply| &supply.constants);
        let by_pattern = best(patterns.len(), |supply| &supply.patterns);

        let each = || constants.iter().copied().zip(by_constant.iter().copied());
        let over_constants = |gap: &dyn Fn(Node, f32) -> f32| {
            weighted_mean(each().map(|(c, best)| (gap(c, best), known.rarity(c).pow(2) as f32)))
        };
        let over_patterns = |part: Part, gap: fn(f32) -> f32| {
            let within = patterns.iter().zip(&by_pattern).filter(|pair| pair.0.part <= part);
            weighted_mean(within.map(|(p, &best)| (gap(best), pattern_weight(known, p) as f32)))
        };
        let below_mean = |constant, best: f32| (known.mean_cost(constant) - best).max(0.0);
        let statement = [
            over_constants(&|_, best| flag(best == 0.0)),
            over_constants(&below_mean),
            each().map(|(c, best)| below_mean(c, best)).fold(0.0, f32::max),
            each().map(|(c, best)| known.costs(c).min - best).fold(0.0, f32::max),
            over_patterns(Part::Left, |best| flag(best == 0.0)),
            over_patterns(Part::Conclusion, |best| flag(best == 0.0)),
            over_patterns(Part::Binder, |best| flag(best == 0.0)),
            over_patterns(Part::Binder, |best| -best),
        ];
        let rare: [_; RARE_CONSTANTS] = std::array::from_fn(|at| {
            each().nth(at).map_or(0.0, |(c, best)| known.mean_cost(c) - best)
        });
        let merits: [_; 6] =
            std::array::from_fn(|at| -supplies.iter().map(|s| s.merits[at]).fold(0.0, f32::max));
        let counts: [_; 3] =
            std::array::from_fn(|at| -supplies.iter().map(|s| s.counts[at]).sum::<f32>());
        concat(&[&statement, &rare, &merits, &counts])
    }
}
