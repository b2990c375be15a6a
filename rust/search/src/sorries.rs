//! The workers' jobs on a theorem with `sorry`.

use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::error::{Error, Result};
use crate::request::GRACE_SECONDS;
use crate::workers::Workers;

/// For how many seconds one statement is tested, or the proofs of a project are read.
const TEST_SECONDS: u32 = 120;

/// What is known of a theorem with `sorry`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum SorryStatus {
    /// There is a counterexample.
    False,
    /// The kernel has accepted a proof.
    Proved,
    /// The statement held in tests, and no proof was found.
    Tested,
    /// The statement could not be tested, and no proof was found.
    Untested,
}

/// What the test and the prover have made of a theorem with `sorry`.
#[derive(Serialize, Deserialize)]
pub struct SorryOutcome {
    /// What is known of the theorem.
    pub status: SorryStatus,
    /// The counterexample, or what the test has shown and why there is no proof.
    pub detail: String,
    /// The text to put after the theorem's `:=`.
    pub proof: Option<String>,
}

impl SorryOutcome {
    /// An outcome without a proof.
    pub fn new(status: SorryStatus, detail: impl Into<String>) -> Self {
        Self { status, detail: detail.into(), proof: None }
    }
}

/// The prover's reply: a proof or a counterexample, or else why it has neither.
#[derive(Deserialize)]
#[serde(untagged)]
enum Attempt {
    Settled(SorryOutcome),
    Unproved { detail: String },
}

impl Workers<'_> {
    /// For each of the imported `theorems`, whether its own proof has `sorry`.
    pub fn have_own_sorry(&self, theorems: &[&str]) -> Result<Vec<bool>> {
        self.run("find sorries", json!({ "names": theorems }), TEST_SECONDS)
    }

    /// Tests the theorem `name` of the workers' file, and searches for a proof for `seconds`.
    pub fn examine_sorry(&self, name: &str, seconds: u32, seed: u32) -> Result<SorryOutcome> {
        let job = json!({ "name": name, "seconds": seconds, "seed": seed });
        let tested = match self.run("test theorem", &job, TEST_SECONDS) {
            Err(Error::Stopped(why)) => SorryOutcome::new(SorryStatus::Untested, why),
            tested => tested?,
        };
        if seconds == 0 || tested.status == SorryStatus::False {
            return Ok(tested);
        }
        match self.run("prove theorem", &job, seconds.saturating_add(GRACE_SECONDS)) {
            Ok(Attempt::Settled(outcome)) => Ok(outcome),
            Ok(Attempt::Unproved { detail }) | Err(Error::Stopped(detail)) => {
                let detail = format!("{}; no proof: {detail}", tested.detail);
                Ok(SorryOutcome::new(tested.status, detail))
            }
            Err(error) => Err(error),
        }
    }
}
