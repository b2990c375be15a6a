//! What the finished rounds tell the next one: where the prover got stuck, what to try first, and
//! whether anything is left.

use indexmap::IndexSet;
use interesting_search::Offer;
use rustc_hash::{FxHashMap, FxHashSet};

use super::run::{Candidate, Run, Status};

/// The name of the proposer of the goals that the prover was stuck on.
pub const STUCK_PROPOSER: &str = "stuck goal";

/// The cost of such a goal: that of a simple law, so that it is examined early.
const STUCK_COST: u32 = 5;

/// How many stuck goals one round takes over.
const MAX_STUCK_GOALS: usize = 24;

/// After how many failed rounds a candidate is not proposed again.
const MAX_FAILURES: u32 = 2;

/// A candidate's promise falls by the factor e for each so much of its cost, since the predictions
/// for odd statements are far too high.
const COST_SCALE: f64 = 10.0;

/// The detail of an unproved candidate that the prover has not seen.
pub const NOT_TRIED: &str = "not tried: the prover's time went to more promising candidates";

impl Run {
    /// How many rounds have left each statement unproved.
    fn failures(&self) -> FxHashMap<&str, u32> {
        let mut failures = FxHashMap::default();
        let has_failed = |c: &&Candidate| c.status == Status::Unproved && c.detail != NOT_TRIED;
        for failed in self.candidates().filter(has_failed) {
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
            Status::Unproved => failures.get(&*candidate.statement) >= Some(&MAX_FAILURES),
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

    /// `candidates`, sorted by their promise: their predicted I, lowered by their cost, and divided
    /// by 1 plus the number of rounds that have failed on them. Ties go to the simplest.
    pub fn by_promise<'c>(&self, mut candidates: Vec<&'c Candidate>) -> Vec<&'c Candidate> {
        let failures = self.failures();
        let promise = |candidate: &Candidate| {
            let failures = failures.get(&*candidate.statement).copied().unwrap_or(0);
            candidate.predicted_interestingness.unwrap_or(0.0)
                * (-f64::from(candidate.cost) / COST_SCALE).exp()
                / f64::from(1 + failures)
        };
        candidates.sort_by(|a, b| promise(b).total_cmp(&promise(a)).then(a.cost.cmp(&b.cost)));
        candidates
    }

    /// Those of `definitions` that no context has been about.
    pub fn unexplored<'d>(&self, definitions: impl IntoIterator<Item = &'d str>) -> Vec<&'d str> {
        let contexts = self.rounds.iter().flat_map(|round| &round.contexts);
        let explored: FxHashSet<&str> =
            contexts.flat_map(|context| &context.functions).map(String::as_str).collect();
        definitions.into_iter().filter(|name| !explored.contains(name)).collect()
    }

    /// Whether more rounds on the same functions are unlikely to promote anything. The last round
    /// must have promoted nothing, and have had no new candidate in the old vocabulary. If it had
    /// new definitions, the round before must have promoted nothing too.
    pub fn has_run_dry(&self) -> bool {
        let [earlier @ .., before, last] = self.finished() else { return false };
        let old = earlier.iter().chain([before]).flat_map(|round| &round.candidates);
        let old = FxHashSet::from_iter(old.map(|candidate| &candidate.statement));
        let is_new = |c: &Candidate| {
            let is_old_vocabulary = !last.definitions.iter().any(|d| d.is_named_in(&c.statement));
            is_old_vocabulary
                && !matches!(c.status, Status::Dropped(_))
                && !old.contains(&c.statement)
        };
        last.promoted().next().is_none()
            && !last.candidates.iter().any(|c| is_new(c) || c.detail == NOT_TRIED)
            && (last.definitions.is_empty() || before.promoted().next().is_none())
    }
}
