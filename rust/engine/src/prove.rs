//! Proves a statement, or checks a proof of it: elaborate, test, search, and then ask a language
//! model. Whatever finds the proof, the kernel checks its text once more.

use interesting_base::progress::{Progress, Quiet};
use interesting_predict::Conjecture;
use interesting_scoring::source::{Pasted, laid_out, own_lines};
use interesting_search::language_model::{LanguageModel, ModelError};
use interesting_search::workers::Workers;
use interesting_search::{
    Background, ModelProver, Offer, Plan, ProofOutcome, Reason, Rejection, RejectionReason, Stop,
    Theorem, Unproved, Verified, prove_statement,
};
use serde::{Deserialize, Serialize};

use crate::error::Result;
use crate::snapshot::Snapshot;

/// What a theorem is called while its proof is checked.
const THEOREM_NAME: &str = "interesting_theorem";

/// How many of the library's theorems, and how many functions, a language model is shown.
const DECLARATIONS_SHOWN: usize = 20;

/// A statement to prove.
#[derive(Deserialize)]
pub struct ProveRequest {
    /// A proposition, or a whole `theorem`.
    pub statement: String,
    /// A proof to check. Unless it is blank, no other is looked for.
    pub proof: Option<String>,
    /// The names of theorems that may help.
    pub given: Option<Vec<String>>,
}

/// How hard to try.
#[derive(Clone, Copy)]
pub struct ProveOptions<'a> {
    /// The time limit of the built-in prover, and of each check.
    pub seconds: u32,
    /// The model to ask when the built-in prover fails.
    pub language_model: Option<&'a dyn LanguageModel>,
    /// How many times that model may try.
    pub attempts: u32,
}

/// What came of a statement.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum ProofStatus {
    /// The kernel has accepted a proof.
    Proved,
    /// There is a counterexample.
    False,
    /// No proof was found, or the given one was rejected.
    Unproved,
    /// The statement does not elaborate, or does not pass the guard.
    Invalid,
}

/// Where a proof came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Prover {
    /// The request.
    Given,
    /// This package's search.
    BuiltIn,
    /// The language model.
    Model,
}

/// The answer to a [`ProveRequest`].
#[derive(Serialize)]
pub struct ProofAnswer {
    /// What came of the statement.
    pub status: ProofStatus,
    /// Why an unproved statement has no proof.
    pub stop: Option<Stop>,
    /// The counterexample, Lean's errors, or the limit that was reached.
    pub detail: String,
    /// The goals that the best partial proof of an unproved statement leaves open.
    pub goals: Vec<String>,
    /// The tested lemmas that this partial proof assumes.
    pub lemmas: Vec<String>,
    /// A proof term that needs no new lemma.
    pub proof: Option<String>,
    /// Where the proof came from.
    pub prover: Option<Prover>,
    /// The proof's own lines.
    pub own_lines: Option<u32>,
    /// The theorems that the proof names.
    pub cites: Vec<String>,
}

impl ProofAnswer {
    fn failed(status: ProofStatus, detail: String) -> Self {
        let (goals, lemmas, cites) = Default::default();
        let (stop, proof, prover, own_lines) = Default::default();
        Self { status, stop, detail, goals, lemmas, proof, prover, own_lines, cites }
    }

    fn unproved(Unproved { stop, detail, goals, lemmas }: Unproved) -> Self {
        Self { stop: Some(stop), goals, lemmas, ..Self::failed(ProofStatus::Unproved, detail) }
    }

    fn rejected(Rejection { reason, detail }: Rejection) -> Self {
        let stop = match reason {
            RejectionReason::Unproved => Stop::Rejected,
            RejectionReason::Stopped => Stop::Time,
            RejectionReason::Dropped(_) => Stop::Refused,
        };
        Self::unproved(Unproved::new(stop, detail))
    }

    fn proved(prover: Prover, proof: String, verified: Verified) -> Self {
        Self {
            own_lines: Some(own_lines(&proof)),
            proof: Some(proof),
            prover: Some(prover),
            cites: verified.cites,
            ..Self::failed(ProofStatus::Proved, String::new())
        }
    }
}

impl Snapshot {
    /// Proves the statement of `request`, or checks its proof.
    pub fn prove(
        &self,
        request: &ProveRequest,
        options: ProveOptions,
        progress: &dyn Progress,
    ) -> Result<ProofAnswer> {
        let (project, library, progress) =
            (self.project(), self.project().library(), &Quiet(progress));
        let given = project.scope().find_all(request.given.as_deref().unwrap_or_default())?;
        let given = Vec::from_iter(given.iter().map(|&node| library.full_name(node)));
        let pasted = Pasted::read(&request.statement);
        let theorem =
            Theorem { name: THEOREM_NAME, statement: &pasted.statement(), trusted: false };
        let goal = Goal { theorem, options, workers: self.workers(progress) };

        let conjecture = match goal.workers.elaborate(theorem.statement, options.seconds)? {
            Ok(checked) => Conjecture::decode(&project.scope(), &checked.encoded)?,
            Err(rejection) => {
                return Ok(ProofAnswer::failed(ProofStatus::Invalid, rejection.detail));
            }
        };
        if let Some(proof) = request.proof.as_deref().filter(|proof| !proof.trim().is_empty()) {
            return goal.check(pasted.proof(&laid_out(proof)), Prover::Given);
        }
        let background = Background::of(library, &project.all, &conjecture.mentions);
        let answer = goal.search(background.clone(), &given)?;
        match options.language_model {
            Some(model) if answer.status == ProofStatus::Unproved => {
                let shown = [given, background.closest(DECLARATIONS_SHOWN)].concat();
                goal.ask(model, &shown, answer)
            }
            _ => Ok(answer),
        }
    }
}

/// One statement on its way through the provers.
struct Goal<'a> {
    theorem: Theorem<'a>,
    options: ProveOptions<'a>,
    workers: Workers<'a>,
}

impl Goal<'_> {
    fn check(&self, proof: String, prover: Prover) -> Result<ProofAnswer> {
        Ok(match self.workers.verify(self.theorem, &proof, self.options.seconds)? {
            Ok(verified) => ProofAnswer::proved(prover, proof, verified),
            Err(rejection) => ProofAnswer::rejected(rejection),
        })
    }

    /// Tests the statement, and runs the built-in prover with the theorems `given`.
    fn search(&self, background: Background, given: &[&str]) -> Result<ProofAnswer> {
        let plan = Plan {
            offers: vec![Offer::untrusted(self.theorem.statement.into(), "user")],
            lemmas: given.iter().map(|&name| name.into()).collect(),
            ..Plan::TEST_ONLY
        };
        Ok(match prove_statement(&self.workers, background, plan, self.options.seconds)? {
            ProofOutcome::Proved(proof) => self.check(proof, Prover::BuiltIn)?,
            ProofOutcome::Dropped(dropped) if dropped.reason == Reason::False => {
                ProofAnswer::failed(ProofStatus::False, dropped.detail)
            }
            ProofOutcome::Dropped(_) => ProofAnswer::unproved(Unproved::new(
                Stop::Refused,
                "the statement could not be printed in a form that Lean reads back",
            )),
            ProofOutcome::Unproved(unproved) => ProofAnswer::unproved(unproved),
        })
    }

    /// Asks `model`, which is shown the declarations `names`. If it fails too, the answer keeps
    /// the partial proof of `built_in`.
    fn ask(
        &self,
        model: &dyn LanguageModel,
        names: &[&str],
        built_in: ProofAnswer,
    ) -> Result<ProofAnswer> {
        let context = self.workers.prompt_context(names, DECLARATIONS_SHOWN)?;
        let prover = ModelProver { workers: &self.workers, model, attempts: self.options.attempts };
        let mut failed = Vec::new();
        match prover.prove(self.theorem, context.excerpt(), &mut failed)? {
            Ok(Some((proof, verified))) => Ok(ProofAnswer::proved(Prover::Model, proof, verified)),
            Ok(None) => Ok(match failed.pop() {
                Some(last) => {
                    ProofAnswer { stop: Some(Stop::Rejected), detail: last.errors, ..built_in }
                }
                None => built_in,
            }),
            Err(ModelError::CapReached(detail)) => Ok(ProofAnswer { detail, ..built_in }),
            Err(error) => Err(error.into()),
        }
    }
}
