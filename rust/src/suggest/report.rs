//! What a search has found. `lean/Interesting/Suggest/Report.lean` says what each field is.
#![allow(missing_docs, reason = "the other end has them")]

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Reason {
    False,
    Vacuous,
    Known,
    Trivial,
    Redundant,
    Irrelevant,
    Unfounded,
    Malformed,
    Refused,
}

#[derive(Serialize, Deserialize)]
pub struct Finding {
    pub name: String,
    pub statement: String,
    pub signature: String,
    pub origin: String,
    pub key: u64,
    pub proposer: String,
    pub cost: u32,
    pub status: String,
    pub tests: u32,
    pub listed: bool,
    pub guess: bool,
    pub standalone: Option<String>,
    pub declarations: Vec<String>,
    pub proofs: Vec<String>,
    pub cites: Vec<String>,
    pub functions: Vec<String>,
    pub appeal: f64,
    pub encoded: Vec<u8>,
    /// The S of the definitions under it that are not in the library.
    #[serde(default)]
    pub new_vocabulary: u32,
}

#[derive(Serialize, Deserialize)]
pub struct Dropped {
    pub reason: Reason,
    pub detail: String,
    pub statement: String,
    pub proposer: String,
    pub key: u64,
}

#[derive(Serialize, Deserialize)]
pub struct Tally {
    pub reason: Reason,
    pub description: String,
    pub count: usize,
}

#[derive(Serialize, Deserialize)]
pub struct Report {
    pub about: Vec<String>,
    pub findings: Vec<Finding>,
    pub dropped: Vec<Dropped>,
    pub tallies: Vec<Tally>,
    pub notes: Vec<String>,
    pub complete: bool,
    pub usage: Option<String>,
}

impl Report {
    /// Counts `more` candidates as dropped for `reason`.
    pub fn count(&mut self, reason: Reason, more: usize) {
        self.tallies.iter_mut().filter(|t| t.reason == reason).for_each(|t| t.count += more);
    }
}
