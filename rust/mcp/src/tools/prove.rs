//! `prove`: finds a proof, checks one, or fills in the steps of one.

use interesting_base::progress::{Progress, Quiet};
use interesting_engine::prove::{ProofAnswer, ProofStatus, ProveOptions, ProveRequest};
use interesting_search::{SorryStatus, Stop};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use super::resources::Resources;
use super::steps::{AFTER_AXIOMS, AFTER_FALSE, AFTER_UNPROVED, declaration_at, fill, step_json};
use super::test::test;
use super::tool::Arguments;
use crate::answer::{Answer, shortened};
use crate::call::Call;
use crate::error::{Error, Result};
use crate::places::Address;

#[derive(Deserialize, JsonSchema)]
pub struct Prove {
    /// A closed proposition, or a whole `theorem`. Without it, each `sorry` in the declaration at
    /// `line` is filled in, or else its whole proof is searched for.
    statement: Option<String>,
    /// Your own proof of `statement`, to be checked. Each `sorry` in it is tested and filled in.
    proof: Option<String>,
    /// The names of theorems that may help with `statement`.
    given: Option<Vec<String>>,
    #[serde(flatten)]
    address: Address,
}

impl Arguments for Prove {
    const NAME: &str = "prove";
    const DESCRIPTION: &str = "Search for a Lean proof, with induction and invented lemmas. The \
        answer is a proof that the kernel has accepted, a counterexample, or the goals that stay \
        open with tested lemmas that would help. It is strongest on recursive definitions.";

    fn run(self, resources: &Resources, call: &Call) -> Result<Answer> {
        let Self { statement, proof, given, address } = self;
        if statement.is_none() && (proof.is_some() || given.is_some()) {
            return Err(Error::Arguments("`proof` and `given` need a `statement`.".into()));
        }
        let has_line = address.line.is_some();
        resources.places.at(address, call, |place| {
            let tested = test(&place, statement.as_deref(), has_line, call)?;
            if tested.body["status"] == "false" || tested.body["status"] == "invalid" {
                return Ok(tested);
            }
            let next =
                "The deadline passed before a proof was found. Call again with more `seconds`.";
            call.keep(Answer::new(tested.body, next));
            call.stage("Searching for a proof", 0);
            let quiet = &Quiet(call);
            let workers = place.workers(quiet);
            let Some(statement) = statement else {
                return fill(&workers, declaration_at(&place, has_line)?, call.search_seconds());
            };
            let closed = workers.signature(&statement)?.statement;
            let request = ProveRequest { statement, proof: None, sketch: proof, given };
            let answer = place.with_view(call, |view| {
                let seconds = call.search_seconds();
                view.prove(
                    &workers,
                    &request,
                    ProveOptions { seconds, language_model: None, attempts: 0 },
                )
            })?;
            Ok(worded(answer, closed))
        })
    }
}

/// `answer`, about the `closed` statement, as the agent gets it.
fn worded(answer: ProofAnswer, closed: String) -> Answer {
    let ProofAnswer { status, stop, detail, goals, lemmas, proof, axioms, sketch, steps, .. } =
        answer;
    let next = match (status, stop) {
        (ProofStatus::Proved, _) => "Write it as `theorem NAME : STATEMENT := PROOF`.",
        (ProofStatus::ProvedWithAxioms, _) => AFTER_AXIOMS,
        (ProofStatus::False, _) => AFTER_FALSE,
        _ if steps.iter().any(|step| step.status == SorryStatus::False) => {
            "The statement passed its tests, but a step is false. Correct that step."
        }
        _ if !steps.is_empty() => {
            "Go on from `sketch`, and split or prove the `steps` that are left."
        }
        (ProofStatus::Invalid, _) | (_, Some(Stop::Refused | Stop::Rejected)) => {
            "Correct what `detail` names, and call again."
        }
        _ => AFTER_UNPROVED,
    };
    let goals = Vec::from_iter(goals.iter().map(|goal| shortened(goal)));
    let open = steps.iter().filter(|step| step.status != SorryStatus::Proved);
    let body = json!({ "status": status, "detail": shortened(&detail),
        "statement": proof.is_some().then_some(closed), "proof": proof,
        "axioms": axioms, "goals": goals, "lemmas": lemmas, "sketch": sketch,
        "steps": Vec::from_iter(open.map(step_json)) });
    Answer::new(body, next).partial_if(stop == Some(Stop::Time))
}
