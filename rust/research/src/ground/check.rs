//! Checks the Lean statement of each of a language model's claims: elaborates it, screens and tests
//! it, and then tries to prove it.

use interesting_base::parallel::in_parallel;
use interesting_base::progress::Progress;
use interesting_engine::Snapshot;
use interesting_llm::chat::Claim;
use interesting_predict::Conjecture;
use interesting_scoring::library::Node;
use interesting_search::{
    Background, Dropped, Offer, Plan, ProofOutcome, Rejection, Screener, Theorem, VERIFY_SECONDS,
    prove_statement,
};
use serde::Serialize;
use serde_json::json;

use super::grounding::Grounding;
use crate::error::Result;

/// The theorem name under which a claim's proof is verified.
const THEOREM_NAME: &str = "interesting_claim";

/// A language model's claim, with the result of checking its Lean statement.
#[derive(Serialize)]
pub struct CheckedClaim {
    /// The claim in prose.
    pub claim: String,
    /// The names of the theorems that the claim builds on.
    pub theorems: Vec<String>,
    /// The indices of the cited papers that the claim builds on.
    pub papers: Vec<usize>,
    /// How many of the sources that the model named were not in its prompt.
    pub invented: usize,
    /// The model's Lean statement, if it gave one.
    pub statement: Option<String>,
    /// The result of checking the Lean statement.
    #[serde(flatten)]
    pub verdict: Verdict,
}

/// The result of checking a claim's Lean statement.
#[derive(Serialize)]
pub struct Verdict {
    /// `proved`, `informal` if there is no Lean statement, the reason why the statement was
    /// dropped, or else its status after testing.
    pub status: String,
    /// A counterexample, Lean's errors, or the known theorem that the statement repeats.
    pub detail: String,
    /// The statement as screening printed it. `proof` proves this version.
    pub checked: Option<String>,
    /// A proof that the kernel has accepted.
    pub proof: Option<String>,
}

impl Verdict {
    fn new(status: &str, checked: Option<String>) -> Self {
        Self { status: status.into(), detail: String::new(), checked, proof: None }
    }

    fn rejected(reason: impl Serialize, detail: String) -> Self {
        Self { detail, ..Self::new(json!(reason).as_str().unwrap_or_default(), None) }
    }
}

/// Checks each of `claims` about `grounding`. The prover has `seconds` for each.
pub fn check_claims(
    snapshot: &Snapshot,
    grounding: &Grounding,
    mut claims: Vec<Claim>,
    seconds: u32,
    progress: &dyn Progress,
) -> Result<Vec<CheckedClaim>> {
    progress.stage("Checking the claims", claims.len());
    for statement in claims.iter_mut().filter_map(|claim| claim.statement.as_mut()) {
        *statement = snapshot.workers(progress).proposition(statement)?;
    }
    let verdicts = in_parallel(snapshot.limits().processes, &claims, |claim| {
        let nodes = Vec::from_iter(claim.theorems.iter().map(|&at| grounding.theorems[at].node));
        let verdict = match &claim.statement {
            Some(statement) => check(snapshot, &nodes, statement, seconds, progress),
            None => Ok(Verdict::new("informal", None)),
        };
        verdict.inspect(|_| progress.step())
    })?;
    let checked = |(claim, verdict): (Claim, _)| CheckedClaim {
        claim: claim.text,
        theorems: claim.theorems.iter().map(|&at| grounding.theorems[at].name.into()).collect(),
        papers: claim.papers,
        invented: claim.invented,
        statement: claim.statement,
        verdict,
    };
    Ok(claims.into_iter().zip(verdicts).map(checked).collect())
}

/// Checks the untrusted `statement`. The prover gets `theorems`, the claim's sources, as lemmas.
fn check(
    snapshot: &Snapshot,
    theorems: &[Node],
    statement: &str,
    seconds: u32,
    progress: &dyn Progress,
) -> Result<Verdict> {
    let (project, workers) = (snapshot.project(), &snapshot.workers(progress));
    let mentions = match workers.elaborate(statement, seconds)? {
        Ok(checked) => Conjecture::decode(&project.scope(), &checked.encoded)?.mentions,
        Err(Rejection { reason, detail }) => return Ok(Verdict::rejected(reason, detail)),
    };
    let library = project.library();
    let public_names = |nodes: &[Node]| {
        let nodes = nodes.iter().filter(|&&node| library.name(node) == library.full_name(node));
        Vec::from_iter(nodes.map(|&node| library.name(node).to_owned()))
    };
    let screener = Screener { workers, functions: &public_names(&mentions), lemmas: &[], seed: 0 };
    let finding = match screener.screen(statement)? {
        Ok(finding) => finding,
        Err(Dropped { reason, detail, .. }) => return Ok(Verdict::rejected(reason, detail)),
    };
    let (offers, lemmas) = (vec![Offer::of(&finding)], public_names(theorems));
    let plan = Plan { offers, lemmas, screens: true, ..Plan::TEST_ONLY };
    let background = Background::of(library, &project.all, project.users(), &mentions);
    let unproved = Verdict::new(&finding.status, Some(finding.statement.clone()));
    Ok(match prove_statement(workers, background, plan, seconds)? {
        ProofOutcome::Proved(proof) => {
            let theorem =
                Theorem { name: THEOREM_NAME, statement: &finding.statement, trusted: true };
            match workers.verify(theorem, &proof, VERIFY_SECONDS)? {
                Ok(_) => Verdict { proof: Some(proof), ..Verdict::new("proved", unproved.checked) },
                Err(_) => unproved,
            }
        }
        ProofOutcome::Dropped(Dropped { reason, detail, .. }) => Verdict::rejected(reason, detail),
        ProofOutcome::Unproved(left) => Verdict { detail: left.detail, ..unproved },
    })
}
