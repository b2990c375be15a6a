//! Looks for a proof of one statement with the built-in prover.

use interesting_base::progress::Quiet;

use crate::background::Background;
use crate::error::{Error, Result};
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
