//! What `run.json` holds. Users keep these files, so a change needs a new format beside the old.
#![allow(missing_docs, reason = "docs/discover.md lists the fields")]

use std::collections::BTreeMap;

use interesting_base::statistics;
use interesting_llm::chat::Usage;
use interesting_search::{Dropped, Finding, Reason};
use serde::{Deserialize, Serialize};

/// The version of the file.
pub const FORMAT: u32 = 1;

/// Which of a round's theorems become premises.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Rule {
    /// Those with the highest I, from the verified proof
    Interestingness,
    /// Those with the longest proofs
    Length,
    /// Any, at random
    Random,
    /// All of them
    All,
}

/// What makes a run the one that it is. How long it takes and goes on can change on the way.
#[derive(Clone, Serialize, Deserialize)]
pub struct Settings {
    /// Start from the theorems about this definition, or from this theorem
    pub about: Vec<String>,
    /// Put N premises into a context
    pub premises: usize,
    /// Take N of those from the last round
    pub recent: usize,
    /// Propose N candidates in a round
    pub candidates: usize,
    /// Promote N theorems in a round
    pub promote: usize,
    /// Which theorems are promoted
    pub rule: Rule,
    /// The seed of the contexts, the test values and the random rule
    pub seed: u32,
}

#[derive(Serialize, Deserialize)]
pub struct Run {
    pub format: u32,
    /// The modules as they were asked for, and those that are imported for them.
    pub modules: Vec<String>,
    pub imports: Vec<String>,
    pub settings: Settings,
    /// How many rounds were last asked for.
    pub planned: usize,
    pub usage: Usage,
    /// The hashes of the versions of `Discovered.lean`, by which an edited one is told.
    pub written: Vec<String>,
    pub rounds: Vec<Round>,
}

/// What is done of a round.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Stage {
    Proposed,
    /// The built-in prover has had its turn.
    Searched,
    Promoted,
}

#[derive(Serialize, Deserialize)]
pub struct Round {
    pub stage: Stage,
    /// The built-in prover's time, and the language model that took part.
    pub seconds: u32,
    pub model: Option<String>,
    pub contexts: Vec<Context>,
    pub candidates: Vec<Candidate>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Context {
    pub premises: Vec<String>,
    /// The functions that its candidates are about.
    pub functions: Vec<String>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Fate {
    /// The provers are not done with it.
    #[default]
    Open,
    Unproved,
    /// Proved, and passed over.
    Proved,
    Promoted,
    /// Kept because a promoted theorem rests on it.
    Lemma,
    #[serde(untagged)]
    Dropped(Reason),
}

impl Fate {
    pub fn is_kept(self) -> bool {
        matches!(self, Self::Promoted | Self::Lemma)
    }

    pub fn name(self) -> String {
        serde_json::json!(self).as_str().unwrap_or_default().into()
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Candidate {
    pub statement: String,
    pub fate: Fate,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub detail: String,
    pub proposer: String,
    /// The context that it came from.
    pub context: usize,
    pub key: u64,
    pub cost: u32,
    pub guess: bool,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub name: String,
    /// The functions that it is about. Those with the same are a family.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub functions: Vec<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub proof: Option<Proof>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub scores: Option<Scores>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Proof {
    /// The whole theorem, and the part of it after `:=`.
    pub declaration: String,
    pub text: String,
    pub prover: String,
    pub cites: Vec<String>,
    pub statement_length: u32,
    /// The statement that was proposed, if it was repaired.
    pub repaired_from: Option<String>,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Scores {
    pub own_lines: u32,
    pub proof_lines: u32,
    pub description_length: u32,
    pub interestingness: f64,
    pub total_interestingness: f64,
}

impl Candidate {
    pub fn dropped(dropped: Dropped, context: usize) -> Self {
        let Dropped { reason, detail, statement, proposer, key } = dropped;
        let fate = Fate::Dropped(reason);
        Self { statement, fate, detail, proposer, context, key, ..Self::default() }
    }

    pub fn open(finding: Finding, context: usize) -> Self {
        let Finding { statement, proposer, key, cost, guess, functions, .. } = finding;
        Self { statement, proposer, context, key, cost, guess, functions, ..Self::default() }
    }

    pub fn drop_for(&mut self, reason: Reason, detail: impl Into<String>) {
        (self.fate, self.detail) = (Fate::Dropped(reason), detail.into());
    }
}

impl Round {
    /// How many candidates have each fate.
    pub fn fates(&self) -> BTreeMap<String, usize> {
        let mut counts = BTreeMap::new();
        self.candidates.iter().for_each(|c| *counts.entry(c.fate.name()).or_default() += 1);
        counts
    }

    pub fn promoted(&self) -> impl Iterator<Item = &Candidate> {
        self.candidates.iter().filter(|candidate| candidate.fate == Fate::Promoted)
    }
}

/// The mean I of the theorems that `rounds` have promoted.
pub fn mean(rounds: &[Round]) -> Option<f64> {
    let promoted = rounds.iter().flat_map(Round::promoted);
    statistics::defined(statistics::mean(promoted.filter_map(|c| Some(c.scores?.interestingness))))
}

impl Run {
    pub fn new(modules: Vec<String>, imports: Vec<String>, settings: Settings) -> Self {
        let (planned, usage, written, rounds) = Default::default();
        Self { format: FORMAT, modules, imports, settings, planned, usage, written, rounds }
    }

    /// The rounds that have ended.
    pub fn finished(&self) -> &[Round] {
        let count = self.rounds.iter().take_while(|round| round.stage == Stage::Promoted).count();
        &self.rounds[..count]
    }

    /// The mean I of what the round `index` has promoted, and of all up to it.
    pub fn means(&self, index: usize) -> (Option<f64>, Option<f64>) {
        (mean(&self.rounds[index..=index]), mean(&self.rounds[..=index]))
    }
}
