//! What a worker has made of the `sorry`s in a proof. The worker's Lean code encodes these types.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::sorries::SorryStatus;

/// What came of one `sorry`.
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all(deserialize = "camelCase"))]
pub struct Step {
    /// The line that the `sorry` was on, counted from 1.
    pub line: u32,
    /// The target of its goal.
    pub target: String,
    /// What is known of the goal.
    pub status: SorryStatus,
    /// The counterexample, or what the test has shown and why there is no proof.
    pub detail: String,
    /// The goals that the best partial proof leaves open.
    pub goals: Vec<String>,
    /// The tested lemmas that the best partial proof assumes.
    pub lemmas: Vec<String>,
    /// Whether the search for a proof has run out of time.
    #[serde(skip_serializing)]
    pub is_late: bool,
}

/// A proof or a command, after the work on its `sorry`s.
#[derive(Deserialize)]
pub struct Filled {
    /// The text, with each proof that was found in place of its `sorry`.
    pub text: String,
    /// What came of each `sorry`, in order.
    pub steps: Vec<Step>,
    /// Lean's errors in the text.
    pub errors: String,
    /// The axioms beyond the standard ones that the text rests on, with `sorryAx` if it has `sorry`.
    pub axioms: Vec<String>,
}

impl Filled {
    /// What stands between the text and a proof, one line for each error or step. It is empty if
    /// nothing does.
    pub fn obstacles(&self) -> String {
        let has_false = self.steps.iter().any(|step| step.status == SorryStatus::False);
        let describe = |Step { target, status, detail, .. }: &Step| match status {
            SorryStatus::False if detail.is_empty() => {
                Some(format!("the step `{target}` is false"))
            }
            SorryStatus::False => Some(format!("the step `{target}` is false for {detail}")),
            SorryStatus::Tested | SorryStatus::Untested if !has_false => {
                Some(format!("the step `{target}` needs a proof: {detail}"))
            }
            _ => None,
        };
        let errors = (!self.errors.is_empty()).then(|| self.errors.clone());
        Vec::from_iter(errors.into_iter().chain(self.steps.iter().filter_map(describe))).join("\n")
    }
}

/// How hard a worker tries the steps: for `seconds` in all, or with 0, by tests alone.
pub(crate) fn effort(seconds: u32) -> Value {
    json!({ "millis": 1000 * u64::from(seconds), "seed": 0 })
}
