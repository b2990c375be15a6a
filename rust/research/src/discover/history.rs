//! What the finished rounds tell the next one: where the prover got stuck, what to try first, and
//! whether anything is left.

use indexmap::IndexSet;
use interesting_search::Offer;
use rustc_hash::{FxHashMap, FxHashSet};

use super::run::{Candidate, Run, Status};

/// The name of the proposer of the goals that the prover was stuck on.
const STUCK_PROPOSER: &str = "stuck goal";

/// The cost of such a goal: that of a simple law, so that it is examined early.
const STUCK_COST: u32 = 5;

/// How many stuck goals one round takes over.
const MAX_STUCK_GOALS: usize = 24;

/// After how many failed rounds a candidate is not proposed again.
const MAX_FAILURES: u32 = 2;

impl Run {
    /// How many rounds have left each statement unproved.
    fn failures(&self) -> FxHashMap<&str, u32> {
        let mut failures = FxHashMap::default();
        for failed in self.candidates().filter(|c| c.status == Status::Unproved) {
            *failures.entry(&*failed.statement).or_default() += 1;
        }
        failures
    }

    /// The keys of the statements that are not proposed again. One that was unproved or not
    /// promoted may come back, with more lemmas known.
    pub fn settled_keys(&self) -> Vec<u64> {
        let failures = self.failures();
        let is_settled = |candidate: &&Candidate| match candidate.status {
            Status::Proved => false,
            Status::Unproved => failures[&*candidate.statement] >= MAX_FAILURES,
            _ => true,
        };
        self.candidates().filter(is_settled).map(|candidate| candidate.key).collect()
    }

    /// The goals that the last finished round left open and no round has examined, those of the
    /// most promising candidates first.
    pub fn stuck_goals(&self) -> Vec<Offer> {
        let last = self.finished().last().into_iter().flat_map(|round| &round.candidates);
        let unproved = self.by_promise(last.filter(|c| c.status == Status::Unproved).collect());
        let seen = FxHashSet::from_iter(self.candidates().map(|c| &c.statement));
        let is_usable = |goal: &&String| {
            !seen.contains(goal) && self.definitions().all(|d| d.kept || !d.is_named_in(goal))
        };
        let goals: IndexSet<_> = unproved.iter().flat_map(|c| &c.stuck).filter(is_usable).collect();
        let offer = |goal: &String| Offer::trusted(goal.clone(), STUCK_PROPOSER, STUCK_COST);
        goals.into_iter().take(MAX_STUCK_GOALS).map(offer).collect()
    }

    /// `candidates`, sorted by their predicted I, divided by 1 plus the number of rounds that have
    /// failed to prove them. Those with no prediction come last, the simplest first.
    pub fn by_promise<'c>(&self, mut candidates: Vec<&'c Candidate>) -> Vec<&'c Candidate> {
        let failures = self.failures();
        let promise = |candidate: &Candidate| {
            let failures = failures.get(&*candidate.statement).copied().unwrap_or(0);
            candidate.predicted_interestingness.unwrap_or(0.0) / f64::from(1 + failures)
        };
        candidates.sort_by(|a, b| promise(b).total_cmp(&promise(a)).then(a.cost.cmp(&b.cost)));
        candidates
    }

    /// Whether more rounds are unlikely to promote anything. That is so once each of `functions`
    /// has been in a context, and either the last two rounds have promoted nothing, or the last has
    /// promoted nothing and has had nothing new to try.
    pub fn has_run_dry<'f>(&self, functions: impl IntoIterator<Item = &'f String>) -> bool {
        let [earlier @ .., before, last] = self.finished() else { return false };
        let contexts = self.rounds.iter().flat_map(|round| &round.contexts);
        let explored = FxHashSet::from_iter(contexts.flat_map(|context| &context.functions));
        let old = earlier.iter().chain([before]).flat_map(|round| &round.candidates);
        let old = FxHashSet::from_iter(old.map(|candidate| &candidate.statement));
        let is_new =
            |c: &Candidate| !matches!(c.status, Status::Dropped(_)) && !old.contains(&c.statement);
        let had_news = !last.definitions.is_empty() || last.candidates.iter().any(is_new);
        last.promoted().next().is_none()
            && (before.promoted().next().is_none() || !had_news)
            && functions.into_iter().all(|function| explored.contains(function))
    }
}
