//! Ends a round: scores its theorems, and picks those that become premises.

use rustc_hash::FxHashMap;

use super::run::{Fate, Rule, Run, Settings, Stage};
use super::theory::Theory;

/// While others are left, no family takes more than one in this many places.
const SHARE: usize = 3;

/// The theorems that the rule picks among `proved`.
fn pick(theory: &Theory, mut proved: Vec<u32>, settings: &Settings, round: usize) -> Vec<u32> {
    let candidate = |node: u32| theory.theorems[node as usize].candidate;
    // Of equals, the plainer goes first.
    proved.sort_by_key(|&node| candidate(node).cost);
    let mut by = |score: fn(super::Scores) -> f64| {
        proved.sort_by_cached_key(|&node| std::cmp::Reverse(score(theory.scores(node)).to_bits()));
    };
    match settings.rule {
        Rule::Interestingness => by(|scores| scores.interestingness),
        Rule::Length => by(|scores| scores.proof_lines.into()),
        Rule::Random => settings.random(round, "promotion").shuffle(&mut proved),
        Rule::All => return proved,
    }
    let (mut taken, most) = (FxHashMap::<_, usize>::default(), settings.promote.div_ceil(SHARE));
    let turn = |node: u32| {
        let taken = taken.entry(&candidate(node).functions).or_default();
        *taken += 1;
        (taken.div_ceil(most), node)
    };
    let mut turns = Vec::from_iter(proved.into_iter().map(turn));
    turns.sort_by_key(|pair| pair.0);
    turns.into_iter().take(settings.promote).map(|pair| pair.1).collect()
}

impl Run {
    /// Ends the round that is under way.
    pub fn promote(&mut self) {
        let (theory, round) = (Theory::of(self), self.finished().len());
        let own = (0..).zip(&theory.theorems).filter(|(_, theorem)| theorem.place.0 == round);
        let proved = own.clone().filter(|(_, theorem)| theorem.candidate.fate == Fate::Proved);
        let picked = pick(&theory, proved.map(|pair| pair.0).collect(), &self.settings, round);
        let lemmas = theory.under(&picked).into_iter().map(|node| (node, Fate::Lemma));
        let fates: FxHashMap<_, _> =
            lemmas.chain(picked.iter().map(|&n| (n, Fate::Promoted))).collect();
        let ends =
            Vec::from_iter(own.map(|(node, t)| (t.place.1, fates.get(&node), theory.scores(node))));

        let Some(round) = self.rounds.get_mut(round) else { return };
        for (index, fate, scores) in ends {
            let candidate = &mut round.candidates[index];
            (candidate.fate, candidate.scores) = (*fate.unwrap_or(&candidate.fate), Some(scores));
        }
        let open = round.candidates.iter_mut().filter(|candidate| candidate.fate == Fate::Open);
        open.for_each(|candidate| candidate.fate = Fate::Unproved);
        round.stage = Stage::Promoted;
    }
}

impl Settings {
    /// The random numbers for one `purpose` in `round`. They are the same after a restart.
    pub(super) fn random(&self, round: usize, purpose: &str) -> fastrand::Rng {
        let seed = u64::from(self.seed) << 32 | round as u64;
        fastrand::Rng::with_seed(xxhash_rust::xxh3::xxh3_64_with_seed(purpose.as_bytes(), seed))
    }
}
