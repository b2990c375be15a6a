//! The last stage of a round: scores its theorems, and picks those that become premises.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::run::{Rule, Run, Scores, Settings, Stage, Status};
use super::theory::Theory;

/// Each family (the theorems about one set of functions) gets at most ⌈`promote` /
/// `FAMILY_QUOTA_DIVISOR`⌉ promotions per round, unless there are too few others.
const FAMILY_QUOTA_DIVISOR: usize = 3;

/// The theorems among `proved` that the run's rule promotes in `round`.
fn select(theory: &Theory, mut proved: Vec<u32>, settings: &Settings, round: usize) -> Vec<u32> {
    let candidate = |node: u32| theory.theorems[node as usize].candidate;
    // The later sorts are stable, so ties go to the simpler statement.
    proved.sort_by_key(|&node| candidate(node).cost);
    let mut sort_by = |score: fn(Scores) -> f64| {
        proved.sort_by_cached_key(|&node| Reverse(score(theory.scores(node)).to_bits()));
    };
    match settings.rule {
        Rule::Interestingness => sort_by(|scores| scores.interestingness),
        Rule::Length => sort_by(|scores| scores.proof_lines.into()),
        Rule::Random => settings.rng(round, "promotion").shuffle(&mut proved),
        Rule::All => return proved,
    }
    // A family's first `quota` theorems are in tier 1, its next `quota` in tier 2, and so on.
    let quota = settings.promote.div_ceil(FAMILY_QUOTA_DIVISOR);
    let mut family_sizes = FxHashMap::<_, usize>::default();
    let with_tier = |node: u32| {
        let size = family_sizes.entry(&candidate(node).functions).or_default();
        *size += 1;
        (size.div_ceil(quota), node)
    };
    let mut tiers = Vec::from_iter(proved.into_iter().map(with_tier));
    tiers.sort_by_key(|&(tier, _)| tier);
    tiers.into_iter().take(settings.promote).map(|(_, node)| node).collect()
}

impl Run {
    /// Finishes the current round: scores its theorems, promotes some, keeps the lemmas that those
    /// need, and marks the open candidates as unproved.
    pub fn promote(&mut self) {
        let (theory, round) = (Theory::of(self), self.finished().len());
        let current = (0..).zip(&theory.theorems).filter(|(_, theorem)| theorem.round == round);
        let proved = current.clone().filter(|(_, t)| t.candidate.status == Status::Proved);
        let promoted =
            select(&theory, proved.map(|(node, _)| node).collect(), &self.settings, round);
        let lemmas = theory.closure(&promoted).into_iter().map(|node| (node, Status::Lemma));
        let statuses: FxHashMap<_, _> =
            lemmas.chain(promoted.iter().map(|&node| (node, Status::Promoted))).collect();
        let updates = Vec::from_iter(
            current
                .map(|(node, theorem)| (theorem.index, statuses.get(&node), theory.scores(node))),
        );

        let Some(round) = self.rounds.get_mut(round) else { return };
        for (index, status, scores) in updates {
            let candidate = &mut round.candidates[index];
            candidate.status = *status.unwrap_or(&candidate.status);
            candidate.scores = Some(scores);
        }
        for candidate in round.candidates.iter_mut().filter(|c| c.status == Status::Open) {
            candidate.status = Status::Unproved;
        }
        round.stage = Stage::Promoted;
    }
}
