//! `test`: looks for a counterexample.

use interesting_base::progress::Progress;
use interesting_search::{RejectionReason, SorryOutcome, SorryStatus};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use super::resources::Resources;
use super::steps::{after_test, declaration_at, fill};
use super::tool::Arguments;
use crate::answer::{Answer, shortened};
use crate::call::Call;
use crate::error::Result;
use crate::places::{Address, Place};

/// The call's deadline ends a test, and keeps the worker. This limit would end the worker too.
const BACKSTOP_SECONDS: u32 = 7200;

#[derive(Deserialize, JsonSchema)]
pub struct Test {
    /// A closed proposition, or a whole `theorem`. Without it, the theorem at `line` is tested:
    /// the goal of each `sorry` in it, or else its statement.
    statement: Option<String>,
    #[serde(flatten)]
    address: Address,
}

impl Arguments for Test {
    const NAME: &str = "test";
    const DESCRIPTION: &str = "Look for a counterexample to a Lean statement, by running it on \
        generated values. It takes a moment. Use it before any attempt at a proof, and on each \
        lemma or `have` that you make up.";

    fn run(self, resources: &Resources, call: &Call) -> Result<Answer> {
        let has_line = self.address.line.is_some();
        resources
            .places
            .at(self.address, call, |place| test(&place, self.statement.as_deref(), has_line, call))
    }
}

/// Tests `statement` at `place`, or without one, the declaration there.
pub fn test(place: &Place, statement: Option<&str>, has_line: bool, call: &Call) -> Result<Answer> {
    call.stage("Starting Lean", 0);
    place.workers(&call.warm_up(&|| false)).warm_up()?;
    call.stage("Testing", 0);
    let workers = place.workers(call);
    let Some(statement) = statement else {
        return fill(&workers, declaration_at(place, has_line)?, 0);
    };
    let outcome = match workers.test(
        &workers.signature(statement)?.statement,
        0,
        BACKSTOP_SECONDS,
    )? {
        Ok(outcome) => outcome,
        Err(rejection) if rejection.reason == RejectionReason::Stopped => {
            SorryOutcome::new(SorryStatus::Untested, rejection.detail)
        }
        Err(rejection) => {
            let body = json!({ "status": "invalid", "detail": shortened(&rejection.detail) });
            let next = "Correct the statement. It must bind all its variables, and may use only \
                        what is imported or declared above.";
            return Ok(Answer::new(body, next));
        }
    };
    let body = json!({ "status": outcome.status, "detail": shortened(&outcome.detail) });
    Ok(Answer::new(body, after_test(outcome.status)))
}
