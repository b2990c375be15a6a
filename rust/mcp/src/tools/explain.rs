//! `explain_score`: says where a theorem's scores come from.

use interesting_engine::summary::Summary;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

use super::resources::Resources;
use super::tool::Arguments;
use crate::answer::{Answer, rounded};
use crate::call::Call;
use crate::error::Result;
use crate::places::Address;

#[derive(Deserialize, JsonSchema)]
pub struct Explain {
    /// The full name of a theorem or a definition.
    name: String,
    #[serde(flatten)]
    address: Address,
}

impl Arguments for Explain {
    const NAME: &str = "explain_score";
    const DESCRIPTION: &str = "Explain a Lean theorem's exact scores. `significance` measures the \
        work that was done for it. `interestingness` is 100 times the lines of all proofs under it, \
        over the characters of its statement and of all definitions under that.";

    fn run(self, resources: &Resources, call: &Call) -> Result<Answer> {
        resources.places.at(self.address, call, |place| {
            place.with_view(call, |view| Ok(worded(view.summary(&self.name, call)?)))
        })
    }
}

fn terms(terms: &[(&str, u32)], unit: &str) -> Value {
    terms.iter().map(|(name, cost)| json!({ "name": name, unit: cost })).collect()
}

fn worded(summary: Summary) -> Answer {
    let Summary { name, marks, score, description_length, longest_proofs, longest_definitions } =
        summary;
    let mut body = json!({
        "name": name,
        "description_length": description_length,
        "longest_proofs": terms(&longest_proofs, "lines"),
        "longest_definitions": terms(&longest_definitions, "characters"),
        "rests_on_sorry": marks.sorry.then_some(true),
        "approximate": marks.approximate.then_some(true),
    });
    let Some(score) = score else {
        return Answer::new(
            body,
            "A definition has only a length. `suggest_laws` finds its theorems.",
        );
    };
    let parts = score.significance_parts;
    body["significance"] = json!(rounded(score.significance));
    body["lines_written_for_it"] = json!(rounded(parts.work.into()));
    body["adjusted_because"] = parts.factors().map(|(_, reason)| reason).collect();
    body["interestingness"] = json!(rounded(score.interestingness));
    (body["proof_lines"], body["users"]) = (json!(score.proof_lines), json!(score.users));
    let next = match marks.sorry {
        true => "It rests on `sorry`, so its scores are too low. Call `triage_sorries`.",
        false => "To understand its proof, read the `longest_proofs` first.",
    };
    Answer::new(body, next)
}
