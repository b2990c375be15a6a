//! The content of `run.json`. Users keep these files, so a change needs a new [`FORMAT`], and the
//! old one must stay readable.

use std::collections::BTreeMap;

use fastrand::Rng;
use interesting_base::statistics;
use interesting_llm::chat::Usage;
use interesting_scoring::source::words;
use interesting_search::{Dropped, Finding, Reason};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// The newest format of `run.json`, which adds definitions. A run without any keeps format 1, so
/// that earlier releases can read it.
pub const FORMAT: u32 = 2;

/// Which of a round's theorems are promoted to premises.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Rule {
    /// The theorems with the highest I, computed from the verified proof.
    Interestingness,
    /// The theorems with the highest V.
    Length,
    /// A random choice of theorems.
    Random,
    /// Every theorem.
    All,
}

/// The options that are fixed for a run. Messages name each field as the flag that sets it.
#[derive(Clone, Serialize, Deserialize)]
pub struct Settings {
    /// The definitions and theorems to start from. If empty, all those of the modules.
    pub about: Vec<String>,
    /// How many premises a context has.
    pub premises: usize,
    /// How many of a context's premises come from the previous round.
    pub recent: usize,
    /// How many candidates a round proposes.
    pub candidates: usize,
    /// How many theorems a round promotes.
    pub promote: usize,
    /// Which theorems are promoted.
    pub rule: Rule,
    /// The seed of the contexts, the test values and [`Rule::Random`].
    pub seed: u32,
}

/// A discovery run: its settings, and what happened to every candidate.
#[derive(Serialize, Deserialize)]
pub struct Run {
    /// The version of the file's format.
    pub format: u32,
    /// The modules, as the user named them.
    pub modules: Vec<String>,
    /// The modules that `Discovered.lean` imports.
    pub imports: Vec<String>,
    /// The options that cannot change when the run is resumed.
    pub settings: Settings,
    /// How many rounds the user last asked for.
    #[serde(rename = "planned")]
    pub planned_rounds: usize,
    /// The total usage of language models.
    pub usage: Usage,
    /// The hash of each version of `Discovered.lean` that the run wrote, to detect edits.
    #[serde(rename = "written")]
    pub written_hashes: Vec<String>,
    /// The rounds. Only the last may be unfinished.
    pub rounds: Vec<Round>,
}

/// How far a round has got.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Stage {
    /// The round has its candidates.
    Proposed,
    /// The built-in prover has finished.
    Searched,
    /// The round is finished.
    Promoted,
}

/// One round of proposing, proving and promoting.
#[derive(Serialize, Deserialize)]
pub struct Round {
    /// How far the round has got.
    pub stage: Stage,
    /// The built-in prover's time limit for the round, in seconds.
    pub seconds: u32,
    /// The name of the language model that took part, if any.
    pub model: Option<String>,
    /// The contexts that candidates were proposed for.
    pub contexts: Vec<Context>,
    /// Every candidate, including the dropped ones.
    pub candidates: Vec<Candidate>,
    /// The definitions that the round has invented.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub definitions: Vec<Definition>,
    /// Whether the run stopped after this round, since it had nothing left to promote.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub exhausted: bool,
}

/// A definition that a round has invented.
#[derive(Clone, Serialize, Deserialize)]
pub struct Definition {
    /// The definition's full name.
    pub name: String,
    /// `iterate`, `sum`, `invariant`, `accumulator` or `composite`.
    pub kind: String,
    /// The whole definition, as Lean source.
    pub declaration: String,
    /// The definition's S.
    pub length: u32,
    /// Whether the definition stays, since a kept theorem needs it. False until its round ends.
    pub kept: bool,
}

impl Definition {
    /// Whether the Lean source `text` has the last component of the definition's name.
    pub fn is_named_in(&self, text: &str) -> bool {
        let last = self.name.rsplit('.').next();
        words(text).flat_map(|word| word.split('.')).any(|part| Some(part) == last)
    }
}

/// A random set of premises, for which candidates are proposed.
#[derive(Clone, Serialize, Deserialize)]
pub struct Context {
    /// The names of the definitions and theorems.
    pub premises: Vec<String>,
    /// The functions that the context's candidates are about.
    pub functions: Vec<String>,
}

/// What has happened to a candidate.
#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    /// The provers have not finished with the candidate.
    #[default]
    Open,
    /// No prover found a proof.
    Unproved,
    /// Proved, but not kept.
    Proved,
    /// Proved, and a premise of later rounds.
    Promoted,
    /// Proved, and kept because a promoted theorem depends on it.
    Lemma,
    /// Dropped for this reason.
    #[serde(untagged)]
    Dropped(Reason),
}

/// A proposed statement, and what has happened to it.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Candidate {
    /// The proposition.
    pub statement: String,
    /// Whether the candidate is open, proved, promoted or dropped.
    #[serde(rename = "fate")]
    pub status: Status,
    /// More about the status, such as a counterexample or Lean's errors.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub detail: String,
    /// The name of the candidate's proposer.
    pub proposer: String,
    /// The index of the candidate's context in [`Round::contexts`].
    pub context: usize,
    /// A hash of the statement, so that later rounds do not propose it again, or 0 for none.
    pub key: u64,
    /// How complex the statement is. Of two that score the same, the cheaper comes first.
    pub cost: u32,
    /// Whether the statement is a guess that no test supports.
    pub guess: bool,
    /// The theorem's name, which is empty until a prover has seen the candidate.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub name: String,
    /// The functions that the statement is about. Candidates with the same ones form a *family*.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub functions: Vec<String>,
    /// The I that was predicted before the candidate went to the prover.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub predicted_interestingness: Option<f64>,
    /// The closed statements that the prover's best partial proof leaves open.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub stuck: Vec<String>,
    /// The verified proof, if one was found.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub proof: Option<Proof>,
    /// The scores, once the candidate is proved and its round is finished.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub scores: Option<Scores>,
}

/// A candidate's verified proof.
#[derive(Clone, Serialize, Deserialize)]
pub struct Proof {
    /// The whole theorem, as Lean source.
    pub declaration: String,
    /// The text after `:=`.
    pub text: String,
    /// `built-in` or `model`.
    pub prover: String,
    /// The theorems that the proof names.
    pub cites: Vec<String>,
    /// The length of the statement, which is its L unless it names a new definition.
    pub statement_length: u32,
    /// The statement that was proposed, if a language model repaired it.
    pub repaired_from: Option<String>,
}

/// The scores of a proved candidate.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Scores {
    /// The lines of the theorem's own proof.
    pub own_lines: u32,
    /// V, with the library and the earlier rounds as given.
    pub proof_lines: u32,
    /// L, the description length.
    pub description_length: u32,
    /// I, with the library and the earlier rounds as given.
    pub interestingness: f64,
    /// I, with only the library as given.
    pub total_interestingness: f64,
}

/// The mean I of promoted theorems, at the end of one round. A mean of no theorems is `None`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MeanInterestingness {
    /// The mean over that round.
    pub round: Option<f64>,
    /// The mean over that round and all earlier ones.
    pub cumulative: Option<f64>,
}

impl Settings {
    /// The random number generator for one `purpose` in `round`. A resumed run gets the same one.
    pub(super) fn rng(&self, round: usize, purpose: &str) -> Rng {
        let seed = u64::from(self.seed) << 32 | round as u64;
        Rng::with_seed(xxh3_64_with_seed(purpose.as_bytes(), seed))
    }
}

impl Status {
    /// Whether a candidate with this status stays in `Discovered.lean`.
    pub fn is_kept(self) -> bool {
        matches!(self, Self::Promoted | Self::Lemma)
    }

    /// The status as `run.json` spells it.
    pub fn name(self) -> String {
        serde_json::json!(self).as_str().unwrap_or_default().into()
    }
}

impl Candidate {
    /// The candidate for a statement that screening or testing has dropped.
    pub fn dropped(dropped: Dropped, context: usize) -> Self {
        let Dropped { reason, detail, statement, proposer, key } = dropped;
        let status = Status::Dropped(reason);
        Self { statement, status, detail, proposer, context, key, ..Self::default() }
    }

    /// The candidate for a statement that has passed screening and testing.
    pub fn open(finding: Finding, context: usize) -> Self {
        let Finding { statement, proposer, key, cost, guess, functions, .. } = finding;
        Self { statement, proposer, context, key, cost, guess, functions, ..Self::default() }
    }

    /// Marks the candidate as dropped for `reason`.
    pub fn drop_for(&mut self, reason: Reason, detail: impl Into<String>) {
        (self.status, self.detail) = (Status::Dropped(reason), detail.into());
    }
}

impl Round {
    /// How many candidates have each status, by its name.
    pub fn status_counts(&self) -> BTreeMap<String, usize> {
        let mut counts = BTreeMap::new();
        self.candidates.iter().for_each(|c| *counts.entry(c.status.name()).or_default() += 1);
        counts
    }

    /// The candidates that have a proof, whether or not they are kept.
    pub fn proved(&self) -> impl Iterator<Item = &Candidate> {
        self.candidates.iter().filter(|candidate| candidate.proof.is_some())
    }

    /// The promoted candidates, in the order in which they were proposed.
    pub fn promoted(&self) -> impl Iterator<Item = &Candidate> {
        self.candidates.iter().filter(|candidate| candidate.status == Status::Promoted)
    }

    /// The promoted candidates, with the highest I first.
    pub fn ranking(&self) -> Vec<&Candidate> {
        let score = |candidate: &Candidate| candidate.scores.unwrap_or_default().interestingness;
        let mut promoted = Vec::from_iter(self.promoted());
        promoted.sort_by(|a, b| score(b).total_cmp(&score(a)));
        promoted
    }
}

/// The mean I of the theorems that `rounds` have promoted.
pub fn mean_interestingness(rounds: &[Round]) -> Option<f64> {
    let promoted = rounds.iter().flat_map(Round::promoted);
    statistics::defined(statistics::mean(promoted.filter_map(|c| Some(c.scores?.interestingness))))
}

impl Run {
    /// A run with no rounds yet.
    pub fn new(modules: Vec<String>, imports: Vec<String>, settings: Settings) -> Self {
        Self {
            format: 1,
            modules,
            imports,
            settings,
            planned_rounds: 0,
            usage: Usage::default(),
            written_hashes: Vec::new(),
            rounds: Vec::new(),
        }
    }

    /// The finished rounds.
    pub fn finished(&self) -> &[Round] {
        let count = self.rounds.iter().take_while(|round| round.stage == Stage::Promoted).count();
        &self.rounds[..count]
    }

    /// The candidates of all rounds.
    pub fn candidates(&self) -> impl Iterator<Item = &Candidate> {
        self.rounds.iter().flat_map(|round| &round.candidates)
    }

    /// The definitions that all rounds have invented, whether or not they are kept.
    pub fn definitions(&self) -> impl Iterator<Item = &Definition> {
        self.rounds.iter().flat_map(|round| &round.definitions)
    }

    /// Whether the run has stopped, since it had nothing left to promote.
    pub fn is_exhausted(&self) -> bool {
        self.rounds.last().is_some_and(|round| round.exhausted)
    }

    /// Adds `round`, and takes the format that it needs.
    pub fn push(&mut self, round: Round) {
        if !round.definitions.is_empty() {
            self.format = FORMAT;
        }
        self.rounds.push(round);
    }

    /// How many theorems the run has kept: the promoted ones, and the lemmas that they need.
    pub fn kept_count(&self) -> usize {
        self.candidates().filter(|candidate| candidate.status.is_kept()).count()
    }

    /// The mean I of the promoted theorems, at the end of the round with this `index`.
    pub fn means(&self, index: usize) -> MeanInterestingness {
        MeanInterestingness {
            round: mean_interestingness(&self.rounds[index..=index]),
            cumulative: mean_interestingness(&self.rounds[..=index]),
        }
    }
}
