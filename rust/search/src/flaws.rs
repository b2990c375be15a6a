//! The workers' job of looking for flaws in a theorem under review.

use serde::Deserialize;
use serde_json::json;

use crate::error::Result;
use crate::workers::Workers;

/// For how many seconds one theorem is looked at.
const SECONDS: u32 = 60;

/// What Lean finds wrong with a theorem.
#[derive(Deserialize)]
pub struct Flaws {
    /// A case that refutes the theorem, whose proof then has `sorry`.
    pub counterexample: Option<String>,
    /// A tactic that derives `False` from the theorem's hypotheses.
    pub contradiction: Option<String>,
    /// The hypotheses that the proof never uses.
    pub unused: Vec<String>,
}

impl Workers<'_> {
    /// The flaws of the imported theorem `name`. Its hypotheses are searched for a contradiction only
    /// if its statement `is_new`.
    pub fn find_flaws(&self, name: &str, is_new: bool) -> Result<Flaws> {
        self.run("find flaws", json!({ "name": name, "isNew": is_new }), SECONDS)
    }
}
