//! What a search has found. The worker's Lean code encodes these types. Unknown fields are refused,
//! so a field that only one end knows fails every search.

use interesting_scoring::source::statement_length;
use serde::{Deserialize, Serialize};

/// Why a candidate is not suggested.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Reason {
    /// A test or a simple tactic refutes the candidate.
    False,
    /// The hypotheses never hold, or too few tests reach the conclusion.
    Vacuous,
    /// A known theorem states the candidate, or something stronger.
    Known,
    /// A simple tactic proves the candidate.
    Trivial,
    /// A better candidate states the same, or something stronger.
    Redundant,
    /// The candidate mentions nothing that was asked about.
    Irrelevant,
    /// The candidate is a guess that could be neither tested nor proved.
    Unfounded,
    /// The candidate does not elaborate.
    Malformed,
    /// The candidate's text does not parse, or does not pass the guard.
    Refused,
}

/// Why there is no proof.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Stop {
    /// A limit on time or memory was reached.
    Time,
    /// The prover has tried every step that it has.
    Exhausted,
    /// The text did not pass the guard, or could not be given to the prover.
    Refused,
    /// Lean did not accept the proof.
    Rejected,
}

/// What the prover has left of a statement that it could not prove.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Unproved {
    /// Why the prover has stopped.
    pub stop: Stop,
    /// The same in words, or Lean's errors.
    pub detail: String,
    /// The goals that the best partial proof leaves open.
    pub goals: Vec<String>,
    /// The tested lemmas that the best partial proof assumes, each as `name binders : conclusion`.
    pub lemmas: Vec<String>,
}

impl Unproved {
    /// An end without a partial proof.
    pub fn new(stop: Stop, detail: impl Into<String>) -> Self {
        Self { stop, detail: detail.into(), goals: Vec::new(), lemmas: Vec::new() }
    }
}

/// How a law helps to prove a theorem with `sorry` that the user has named, the least help first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Help {
    /// The law is not known to help.
    None,
    /// The law matches a part of the theorem, or of a goal on the way to its proof.
    Applies,
    /// A proof of the theorem, or the best partial one, uses the law.
    Needed,
    /// The law is the theorem itself.
    Target,
}

/// A change to a file's text.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Replacement {
    /// A command, as it stands in the file.
    pub old: String,
    /// The command that takes its place.
    pub new: String,
}

/// A conjecture that has survived screening and testing, and its proof if one was found.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Finding {
    /// The name for the conjecture's theorem.
    pub name: String,
    /// The closed proposition.
    pub statement: String,
    /// The theorem's text between its name and its proof.
    pub signature: String,
    /// The text of the offer that the conjecture came from, if any.
    pub origin: String,
    /// A hash of the statement.
    pub key: u64,
    /// The name of what proposed the conjecture.
    pub proposer: String,
    /// How complex the statement is.
    pub cost: u32,
    /// `proved`, `tested` or `untested`.
    pub status: String,
    /// On how many cases the conjecture was tested.
    pub tests: u32,
    /// Whether the conjecture is wanted for its own sake, and not only as a lemma.
    pub listed: bool,
    /// Whether the conjecture says what a function is for, and so is listed before the others.
    pub specification: bool,
    /// Whether the conjecture is a guess that no test or proof supports.
    pub guess: bool,
    /// The user's theorem with `sorry` that has this statement.
    pub states: Option<String>,
    /// The proof in place of that `sorry`, if the kernel has accepted it there.
    pub replacement: Option<Replacement>,
    /// How the conjecture helps to prove the theorem that the search is about.
    pub help: Help,
    /// The proof as one term that needs no new lemma, if the plan asked for that.
    pub standalone: Option<String>,
    /// Why there is no proof, if the prover has tried its best.
    pub unproved: Option<Unproved>,
    /// The closed statements that the best partial proof leaves open, if the plan asked for them.
    pub stuck: Vec<String>,
    /// The theorems to insert: the new lemmas that the proof needs, and then the conjecture.
    pub declarations: Vec<String>,
    /// The conjecture's theorem, with `sorry` for its proof.
    pub stub: String,
    /// The proofs of `declarations`. Empty if the conjecture is not proved.
    pub proofs: Vec<String>,
    /// The theorems that the conjecture's own proof names.
    pub cites: Vec<String>,
    /// The functions that the conjecture is about.
    pub functions: Vec<String>,
    /// A ranking weight up to 1, lowered for a complex or untested statement.
    pub appeal: f64,
    /// The elaborated statement, for [`interesting_predict::Conjecture::decode`].
    pub encoded: Vec<u8>,
    /// The total S of the definitions under the statement that are not in the library. The worker sends none.
    #[serde(default)]
    pub new_vocabulary: u32,
}

impl Finding {
    /// Whether the conjecture is shown to the user.
    pub fn is_suggested(&self) -> bool {
        self.listed && !self.guess
    }

    /// L, with the library as given.
    pub fn description_length(&self) -> u32 {
        statement_length(&self.signature) + self.new_vocabulary
    }
}

/// A candidate that is not suggested.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Dropped {
    /// Why the candidate was dropped.
    pub reason: Reason,
    /// For an offer, the counterexample or Lean's errors.
    pub detail: String,
    /// The candidate's text, if it was offered or counts towards a quota.
    pub statement: String,
    /// The name of what proposed the candidate.
    pub proposer: String,
    /// A hash of the statement.
    pub key: u64,
}

/// How many candidates were dropped for one reason.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tally {
    /// The reason.
    pub reason: Reason,
    /// The reason in words that can follow the count, such as "in the library".
    pub description: String,
    /// The number of candidates.
    pub count: usize,
}

/// A false law that a reader would expect to hold, and that fails on few inputs.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct NearMiss {
    /// The closed proposition.
    pub statement: String,
    /// A small case in which it fails.
    pub counterexample: String,
    /// How many random cases met its hypotheses.
    pub cases: u32,
    /// In how many of those it failed.
    pub failures: u32,
}

/// The result of a search.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Report {
    /// The functions that the search was about.
    pub about: Vec<String>,
    /// The conjectures that were not dropped.
    pub findings: Vec<Finding>,
    /// The dropped candidates that were offered or count towards a quota.
    pub dropped: Vec<Dropped>,
    /// The number of dropped candidates, for each reason.
    pub tallies: Vec<Tally>,
    /// The expected laws that fail on few inputs.
    pub misses: Vec<NearMiss>,
    /// What the user should know.
    pub notes: Vec<String>,
    /// Whether the search ended before its time limit.
    pub complete: bool,
    /// The language model that took part, and what was asked of it.
    pub usage: Option<String>,
}

impl Report {
    /// Counts `more` candidates as dropped for `reason`.
    pub fn count_dropped(&mut self, reason: Reason, more: usize) {
        self.tallies.iter_mut().filter(|t| t.reason == reason).for_each(|t| t.count += more);
    }
}
