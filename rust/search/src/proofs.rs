//! Looks for a proof of one statement: with the built-in prover, or with a language model.

use interesting_base::progress::Quiet;

use crate::background::Background;
use crate::checks::{Theorem, Verified};
use crate::error::{Error, Result};
use crate::language_model::{Attempt, Excerpt, LanguageModel, ModelError, ModelResult, Task};
use crate::report::{Dropped, Finding, Stop, Unproved};
use crate::request::{Plan, Request};
use crate::workers::Workers;

/// For how many seconds a proof or a definition from a language model is checked.
pub const VERIFY_SECONDS: u32 = 60;

/// What the built-in prover has made of one statement.
pub enum ProofOutcome {
    /// A proof term that needs no new lemma.
    Proved(String),
    /// The statement is false, or did not pass screening.
    Dropped(Dropped),
    /// There is no proof.
    Unproved(Unproved),
}

/// Has the built-in prover try the one offer of `plan`, for at most `seconds`.
pub fn prove_statement(
    workers: &Workers,
    background: Background,
    plan: Plan,
    seconds: u32,
) -> Result<ProofOutcome> {
    let plan = Plan { provers: 1, standalone: true, ..plan };
    let request = Request { background, named: true, seconds, seed: 0, tests: None, plan };
    let mut report = match request.run(workers, &Quiet(workers.progress), None) {
        Err(Error::Stopped(why)) => {
            return Ok(ProofOutcome::Unproved(Unproved::new(Stop::Time, why)));
        }
        report => report?,
    };
    Ok(match (report.findings.pop(), report.dropped.pop()) {
        (Some(Finding { standalone: Some(proof), .. }), _) => ProofOutcome::Proved(proof),
        (Some(Finding { unproved: Some(unproved), .. }), _) => ProofOutcome::Unproved(unproved),
        (_, Some(dropped)) => ProofOutcome::Dropped(dropped),
        _ => ProofOutcome::Unproved(Unproved::new(Stop::Time, "the search ran out of time")),
    })
}

/// Gets proofs from a language model, which sees Lean's errors in each of its attempts.
pub struct ModelProver<'a> {
    /// The workers that check the proofs.
    pub workers: &'a Workers<'a>,
    /// The model.
    pub model: &'a dyn LanguageModel,
    /// How many times the model may try one theorem.
    pub attempts: u32,
}

impl ModelProver<'_> {
    /// A verified proof of `theorem` with its text, or `None` if every attempt fails. The model is
    /// shown `library`. The attempts that Lean rejects are added to `failed`.
    pub fn prove(
        &self,
        theorem: Theorem,
        library: Excerpt,
        failed: &mut Vec<Attempt>,
    ) -> Result<ModelResult<Option<(String, Verified)>>> {
        let task = Task { library, statement: theorem.statement };
        for _ in 0..self.attempts {
            let proof = match self.model.prove(&task, failed, self.workers.progress) {
                Ok(proof) => proof,
                Err(ModelError::Unusable(_)) => continue,
                Err(error) => return Ok(Err(error)),
            };
            match self.workers.verify(theorem, &proof, VERIFY_SECONDS)? {
                Ok(verified) => return Ok(Ok(Some((proof, verified)))),
                Err(rejection) => failed.push(Attempt { proof, errors: rejection.detail }),
            }
        }
        Ok(Ok(None))
    }
}
