//! Checks the Lean statement of a model's claim: the guard, the screen and the tests, then the prover.

use serde::Serialize;
use serde_json::json;

use crate::error::Result;
use crate::library::Node;
use crate::predict::Conjecture;
use crate::project::{Loaded, Workers};
use crate::suggest::{Attack, Background, CHECKING, Dropped, Offer, Plan, Refusal, attack, vet};

/// What a claim is called while its proof is checked.
const NAME: &str = "interesting_claim";

/// What came of a statement.
#[derive(Serialize)]
pub struct Verdict {
    /// How far it got, or why it was dropped.
    pub status: String,
    /// The counterexample, Lean's errors, or the theorem that it repeats.
    pub detail: String,
    /// The statement as the search words it, which the proof is of.
    pub checked: Option<String>,
    /// A proof that the kernel has accepted.
    pub proof: Option<String>,
}

impl Verdict {
    /// That of a claim with no statement.
    pub fn informal() -> Self {
        Self::reached("informal", None)
    }

    fn reached(status: &str, checked: Option<String>) -> Self {
        Self { status: status.into(), detail: String::new(), checked, proof: None }
    }

    fn dropped(Dropped { reason, detail, .. }: Dropped) -> Self {
        Self { detail, ..Self::reached(json!(reason).as_str().unwrap_or_default(), None) }
    }
}

/// Checks the untrusted `statement`. The prover is told of `theorems`, which it is said to build on.
pub fn check(
    (loaded, workers): (&Loaded, &Workers),
    theorems: &[Node],
    statement: &str,
    seconds: u32,
) -> Result<Verdict> {
    let mentions = match workers.encode(statement, seconds)? {
        Ok(checked) => Conjecture::decode(&loaded.scope(), &checked.encoded)?.mentions,
        Err(Refusal { reason, detail }) => {
            return Ok(Verdict { detail, ..Verdict::reached(&reason, None) });
        }
    };
    let library = loaded.library;
    let public = |nodes: &[Node]| {
        let nodes = nodes.iter().filter(|&&node| library.name(node) == library.full_name(node));
        Vec::from_iter(nodes.map(|&node| library.name(node).to_owned()))
    };
    let finding = match vet(workers, &public(&mentions), statement, 0)? {
        Ok(finding) => finding,
        Err(dropped) => return Ok(Verdict::dropped(dropped)),
    };
    let (offers, lemmas) = (vec![Offer::of(&finding)], public(theorems));
    let plan = Plan { offers, lemmas, screens: true, ..Plan::default() };
    let background = Background::of(library, &loaded.all, &mentions);
    let open = Verdict::reached(&finding.status, Some(finding.statement.clone()));
    Ok(match attack(workers, background, plan, seconds)? {
        Attack::Proved(proof) => {
            match workers.verify((NAME, &finding.statement, true), &proof, CHECKING)? {
                Ok(_) => Verdict { proof: Some(proof), ..Verdict::reached("proved", open.checked) },
                Err(_) => open,
            }
        }
        Attack::Dropped(dropped) => Verdict::dropped(dropped),
        Attack::Open(detail) => Verdict { detail, ..open },
    })
}
