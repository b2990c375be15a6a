//! The last stage of a round: scores its theorems, and picks those that become premises.

use std::cmp::Reverse;

use interesting_base::statistics;
use interesting_scoring::source::words;
use rustc_hash::FxHashMap;

use super::history::STUCK_PROPOSER;
use super::run::{Definition, Rule, Run, Scores, Stage, Status};
use super::theory::{Theorem, Theory};

/// Each family (the theorems about one set of functions) gets at most ⌈`promote` /
/// `FAMILY_QUOTA_DIVISOR`⌉ promotions per round, unless there are too few others.
const FAMILY_QUOTA_DIVISOR: usize = 3;

/// The usual I until a run has proved something: that of a short law with a proof of one line.
const FIRST_USUAL: f64 = 2.0;

const COROLLARY: &str = "a corollary: its proof is one line, with no induction";
const STEP: &str = "a step in the proof of another candidate";
const UNPAID: &str = "its new definition does not pay for itself";
const WAITING: &str = "another theorem bears the length of its new definition in this round";

/// Whether `theorem` only restates or combines what is known. Its V would be that of its lemmas.
fn is_corollary(theorem: &Theorem) -> bool {
    let inducts = |word| ["induction", "fun_induction"].contains(&word);
    theorem.own_lines == 1 && !words(&theorem.proof.text).any(inducts)
}

/// Sorts `nodes` by `rule`, the best first.
fn sort(theory: &Theory, nodes: &mut [u32], run: &Run, rule: Rule) {
    // The later sorts are stable, so ties go to the simpler statement.
    nodes.sort_by_key(|&node| theory.theorems[node as usize].candidate.cost);
    let mut sort_by = |score: fn(Scores) -> f64| {
        nodes.sort_by_cached_key(|&node| Reverse(score(theory.scores(node)).to_bits()));
    };
    match rule {
        Rule::Interestingness => sort_by(|scores| scores.interestingness),
        Rule::Length => sort_by(|scores| scores.proof_lines.into()),
        Rule::Random => run.settings.rng(run.finished().len(), "promotion").shuffle(nodes),
        Rule::All => {}
    }
}

/// The first `count` of `nodes` that give no family more than its quota, then those beyond it.
fn varied(theory: &Theory, nodes: Vec<u32>, count: usize) -> Vec<u32> {
    // A family's first `quota` theorems are in tier 1, its next `quota` in tier 2, and so on.
    let quota = count.div_ceil(FAMILY_QUOTA_DIVISOR);
    let mut family_sizes = FxHashMap::<_, usize>::default();
    let with_tier = |node: u32| {
        let family = &theory.theorems[node as usize].candidate.functions;
        let size = family_sizes.entry(family).or_default();
        *size += 1;
        (size.div_ceil(quota), node)
    };
    let mut tiers = Vec::from_iter(nodes.into_iter().map(with_tier));
    tiers.sort_by_key(|&(tier, _)| tier);
    tiers.into_iter().take(count).map(|(_, node)| node).collect()
}

/// The median I of the theorems that the run has proved without a new definition, corollaries aside.
fn usual_interestingness(run: &Run, theory: &Theory, plain: &[u32]) -> f64 {
    let earlier = run.finished().iter().flat_map(|round| {
        let is_plain = |text: &str| !round.definitions.iter().any(|d| d.is_named_in(text));
        round.proved().filter(move |c| c.detail != COROLLARY && is_plain(&c.statement))
    });
    let scores = earlier.filter_map(|c| c.scores).chain(plain.iter().map(|&n| theory.scores(n)));
    let [median] = statistics::quantiles(scores.map(|scores| scores.interestingness), [0.5]);
    statistics::defined(median).unwrap_or(FIRST_USUAL)
}

/// Whether some of the theorems `about` the new `definition`, which are sorted by I, reach an I of
/// `usual` together, with the definition's length counted once.
fn pays(theory: &Theory, definition: &Definition, about: &[u32], usual: f64) -> bool {
    (1..=about.len())
        .any(|count| theory.joint_interestingness(&about[..count], definition) >= usual)
}

/// The theorems among `proved` that the run promotes in its current round, and for some of the
/// others, why they were passed over.
fn select(run: &Run, theory: &Theory, proved: Vec<u32>) -> (Vec<u32>, Vec<(u32, &'static str)>) {
    let theorem = |node: u32| &theory.theorems[node as usize];
    let (corollaries, eligible): (Vec<_>, Vec<_>) =
        proved.into_iter().partition(|&node| is_corollary(theorem(node)));
    let mut passed_over = Vec::from_iter(corollaries.into_iter().map(|node| (node, COROLLARY)));
    let (steps, eligible): (Vec<_>, Vec<_>) =
        eligible.into_iter().partition(|&node| theorem(node).candidate.proposer == STUCK_PROPOSER);
    passed_over.extend(steps.into_iter().map(|node| (node, STEP)));
    let (mut plain, mut novel): (Vec<_>, Vec<_>) =
        eligible.into_iter().partition(|&node| theory.new_definitions(node).next().is_none());
    let (usual, rule) = (usual_interestingness(run, theory, &plain), run.settings.rule);

    // One theorem bears the length of each definition that pays. Later rounds have it as given.
    let mut promoted = Vec::new();
    sort(theory, &mut novel, run, Rule::Interestingness);
    for definition in run.rounds.last().iter().flat_map(|round| &round.definitions) {
        let is_only = |node| theory.new_definitions(node).map(|d| &d.name).eq([&definition.name]);
        let mut about = Vec::from_iter(novel.extract_if(.., |&mut node| is_only(node)));
        if !pays(theory, definition, &about, usual) {
            passed_over.extend(about.into_iter().map(|node| (node, UNPAID)));
        } else if rule == Rule::All {
            promoted.append(&mut about);
        } else {
            sort(theory, &mut about, run, rule);
            promoted.push(about[0]);
            passed_over.extend(about[1..].iter().map(|&node| (node, WAITING)));
        }
    }
    passed_over.extend(novel.into_iter().map(|node| (node, WAITING)));

    sort(theory, &mut plain, run, rule);
    promoted.append(&mut plain);
    if rule != Rule::All {
        promoted = varied(theory, promoted, run.settings.promote);
    }
    (promoted, passed_over)
}

impl Run {
    /// Finishes the current round: scores its theorems, promotes some, keeps the lemmas and the
    /// definitions that those need, and marks the open candidates as unproved.
    pub fn promote(&mut self) {
        let (theory, round) = (Theory::of(self), self.finished().len());
        let current = (0..).zip(&theory.theorems).filter(|(_, theorem)| theorem.round == round);
        let proved = current.clone().filter(|(_, t)| t.candidate.status == Status::Proved);
        let (promoted, passed_over) = select(self, &theory, proved.map(|pair| pair.0).collect());
        let passed_over = FxHashMap::from_iter(passed_over);
        let lemmas = theory.closure(&promoted).into_iter().map(|node| (node, Status::Lemma));
        let statuses: FxHashMap<_, _> =
            lemmas.chain(promoted.iter().map(|&node| (node, Status::Promoted))).collect();
        let updates = Vec::from_iter(current.map(|(node, theorem)| {
            (theorem.index, statuses.get(&node), passed_over.get(&node), theory.scores(node))
        }));

        let Some(round) = self.rounds.get_mut(round) else { return };
        for (index, status, why, scores) in updates {
            let candidate = &mut round.candidates[index];
            candidate.status = *status.unwrap_or(&candidate.status);
            candidate.scores = Some(scores);
            why.inspect(|&&why| candidate.detail = why.into());
        }
        for candidate in round.candidates.iter_mut().filter(|c| c.status == Status::Open) {
            candidate.status = Status::Unproved;
        }
        let kept = round.candidates.iter().filter(|candidate| candidate.status.is_kept());
        let kept = kept.filter_map(|candidate| candidate.proof.as_ref());
        for definition in &mut round.definitions {
            definition.kept = kept.clone().any(|proof| definition.is_named_in(&proof.declaration));
        }
        round.stage = Stage::Promoted;
    }
}
