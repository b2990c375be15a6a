//! Gets a proof from a language model, which sees what went wrong in each of its attempts.

use crate::claims::{Failed, ProofChecker, Proved};
use crate::error::Result;
use crate::language_model::{Attempt, Excerpt, LanguageModel, ModelError, Task};
use crate::proofs::VERIFY_SECONDS;

/// The most seconds that the built-in prover gets for the `sorry`s of one reply.
const MAX_SKETCH_SECONDS: u32 = 60;

/// Asks a model for proofs of one theorem.
pub struct ModelProver<'a> {
    /// The theorem, and what checks its proofs.
    pub checker: ProofChecker<'a>,
    /// The model.
    pub model: &'a dyn LanguageModel,
    /// How many times the model may try.
    pub attempts: u32,
}

/// What came of a model's attempts at one theorem.
#[derive(Default)]
pub struct ModelAttempts {
    /// The proof, if the kernel has accepted one.
    pub proved: Option<Proved>,
    /// The proofs that were rejected.
    pub failed: Vec<Attempt>,
    /// Each distinct reason for which a request gave no proof to check.
    pub unusable: Vec<String>,
    /// Why the model could not be asked any further.
    pub stopped: Option<ModelError>,
}

impl ModelProver<'_> {
    /// Asks until a proof is accepted, or no attempt is left. The model is shown `library`.
    pub fn prove(&self, library: Excerpt) -> Result<ModelAttempts> {
        let sketch_seconds = self.checker.seconds.min(MAX_SKETCH_SECONDS);
        let checker =
            ProofChecker { seconds: self.checker.seconds.max(VERIFY_SECONDS), ..self.checker };
        let task = Task { library, statement: checker.theorem.statement, file: &checker.file() };
        let mut attempts = ModelAttempts::default();
        for _ in 0..self.attempts {
            match self.model.prove(&task, &attempts.failed, checker.workers.progress) {
                Ok(code) => match checker.check_reply(&code, sketch_seconds)? {
                    Ok(proved) => return Ok(ModelAttempts { proved: Some(proved), ..attempts }),
                    Err(Failed { proof, rejection, .. }) => {
                        attempts.failed.push(Attempt { proof, errors: rejection.detail });
                    }
                },
                Err(ModelError::Unusable(why)) if attempts.unusable.contains(&why) => {}
                Err(ModelError::Unusable(why)) => attempts.unusable.push(why),
                Err(error) => return Ok(ModelAttempts { stopped: Some(error), ..attempts }),
            }
        }
        Ok(attempts)
    }
}
