//! Proves a statement, or checks a proof of it: elaborate, test, search, and then ask a language
//! model. Whatever finds the proof, the kernel checks its text once more.

use interesting_base::progress::{Progress, Quiet};
use interesting_base::text::list;
use interesting_predict::Conjecture;
use interesting_scoring::source::own_lines;
use interesting_search::language_model::{LanguageModel, ModelError};
use interesting_search::workers::Workers;
use interesting_search::{
    Background, Failed, ModelAttempts, ModelProver, Offer, Plan, ProofChecker, ProofOutcome,
    Proved, Reason, Rejection, RejectionReason, Standard, Step, Stop, Theorem, Unproved,
    prove_statement,
};
use serde::{Deserialize, Serialize};

use crate::error::Result;
use crate::snapshot::Snapshot;
use crate::view::View;

/// What a theorem is called while its proof is checked.
const THEOREM_NAME: &str = "interesting_theorem";

/// How many of the library's theorems, and how many functions, a language model is shown.
const DECLARATIONS_SHOWN: usize = 20;

/// Lean's default for `maxHeartbeats`.
const DEFAULT_HEARTBEATS: u64 = 200_000;

/// A statement to prove.
#[derive(Default, Deserialize)]
pub struct ProveRequest {
    /// A proposition, or a whole `theorem`.
    pub statement: String,
    /// A proof to check. Unless it is blank, no other is looked for.
    pub proof: Option<String>,
    /// A proof with `sorry`s, which are tested and given to the prover.
    pub sketch: Option<String>,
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
#[serde(rename_all = "snake_case")]
pub enum ProofStatus {
    /// The kernel has accepted a proof that rests on the standard axioms alone.
    Proved,
    /// The kernel has accepted a proof that rests on further axioms.
    ProvedWithAxioms,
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
    /// The axioms beyond the standard ones that the proof rests on.
    pub axioms: Vec<String>,
    /// The request's sketch, with the proofs that were found in it, if some `sorry` is left.
    pub sketch: Option<String>,
    /// What came of each `sorry` of that sketch.
    pub steps: Vec<Step>,
    /// Each distinct reason for which a request to the language model gave no proof to check.
    pub model_failures: Vec<String>,
    /// Whether the language model was asked, and no request gave a proof to check.
    #[serde(skip)]
    pub model_failed: bool,
}

impl ProofAnswer {
    fn failed(status: ProofStatus, detail: String) -> Self {
        let (goals, lemmas, cites) = Default::default();
        let (stop, proof, prover, own_lines) = Default::default();
        let (axioms, sketch, steps, model_failures, model_failed) = Default::default();
        Self {
            status,
            stop,
            detail,
            goals,
            lemmas,
            proof,
            prover,
            own_lines,
            cites,
            axioms,
            sketch,
            steps,
            model_failures,
            model_failed,
        }
    }

    fn unproved(Unproved { stop, detail, goals, lemmas }: Unproved) -> Self {
        Self { stop: Some(stop), goals, lemmas, ..Self::failed(ProofStatus::Unproved, detail) }
    }

    fn rejected(Failed { proof, rejection: Rejection { reason, detail }, steps }: Failed) -> Self {
        let stop = match reason {
            _ if steps.iter().any(|step| step.is_late) => Stop::Time,
            RejectionReason::Unproved => Stop::Rejected,
            RejectionReason::Stopped => Stop::Time,
            RejectionReason::Dropped(_) => Stop::Refused,
        };
        let sketch = (!steps.is_empty()).then_some(proof);
        Self { sketch, steps, ..Self::unproved(Unproved::new(stop, detail)) }
    }

    fn proved(prover: Prover, Proved { proof, verified }: Proved) -> Self {
        let (mut status, mut notes) = (ProofStatus::Proved, Vec::new());
        if !verified.axioms.is_empty() {
            status = ProofStatus::ProvedWithAxioms;
            notes.push(format!("the proof also assumes {}", list(&verified.axioms)));
        }
        if verified.heartbeats > DEFAULT_HEARTBEATS {
            let needed = verified.heartbeats;
            notes.push(format!("its theorem needs `set_option maxHeartbeats` above {needed}"));
        }
        Self {
            own_lines: Some(own_lines(&proof)),
            proof: Some(proof),
            prover: Some(prover),
            cites: verified.cites,
            axioms: verified.axioms,
            ..Self::failed(status, notes.join("; "))
        }
    }

    fn checked(prover: Prover, outcome: std::result::Result<Proved, Failed>) -> Self {
        outcome.map_or_else(Self::rejected, |proved| Self::proved(prover, proved))
    }
}

impl Snapshot {
    /// Proves the statement of `request`, or checks its proof, after importing the chosen modules.
    pub fn prove(
        &self,
        request: &ProveRequest,
        options: ProveOptions,
        progress: &dyn Progress,
    ) -> Result<ProofAnswer> {
        self.view().prove(&self.workers(&Quiet(progress)), request, options)
    }
}

impl View<'_> {
    /// Proves the statement of `request`, or checks its proof, in `workers` that have this view.
    pub fn prove(
        &self,
        workers: &Workers,
        request: &ProveRequest,
        options: ProveOptions,
    ) -> Result<ProofAnswer> {
        let (library, seconds) = (self.scope.library, options.seconds);
        let given = self.scope.find_all(request.given.as_deref().unwrap_or_default())?;
        let given = Vec::from_iter(given.iter().map(|&node| library.full_name(node)));
        let signature = workers.signature(&request.statement)?;
        let theorem =
            Theorem { name: THEOREM_NAME, statement: &signature.statement, trusted: false };
        let conjecture = match workers.elaborate(theorem.statement, seconds)? {
            Ok(checked) => Conjecture::decode(&self.scope, &checked.encoded)?,
            Err(rejection) => {
                return Ok(ProofAnswer::failed(ProofStatus::Invalid, rejection.detail));
            }
        };
        let checker = ProofChecker {
            workers,
            theorem,
            signature: &signature,
            standard: Standard::Lenient,
            seconds,
        };
        let written =
            |text: &'_ Option<String>| text.clone().filter(|text| !text.trim().is_empty());
        if let Some(proof) = written(&request.proof) {
            return Ok(ProofAnswer::checked(Prover::Given, checker.check_given(&proof, None)?));
        }
        if let Some(sketch) = written(&request.sketch) {
            let outcome = checker.check_given(&sketch, Some(seconds))?;
            return Ok(ProofAnswer::checked(Prover::Given, outcome));
        }
        let background = Background::of(library, self.counted, self.users, &conjecture.mentions);
        let answer = search(&checker, background.clone(), &given)?;
        match options.language_model {
            Some(model) if answer.status == ProofStatus::Unproved => {
                let shown = [given, background.closest(DECLARATIONS_SHOWN)].concat();
                let attempts = options.attempts;
                ask(ModelProver { checker, model, attempts }, &shown, answer)
            }
            _ => Ok(answer),
        }
    }
}

/// Tests the statement of `checker`, and runs the built-in prover with the theorems `given`.
fn search(checker: &ProofChecker, background: Background, given: &[&str]) -> Result<ProofAnswer> {
    // The statement has passed the guard, with what the user trusts.
    let offer =
        Offer { trusted: true, ..Offer::untrusted(checker.theorem.statement.into(), "user") };
    let lemmas = given.iter().map(|&name| name.into()).collect();
    let plan = Plan { offers: vec![offer], lemmas, ..Plan::TEST_ONLY };
    Ok(match prove_statement(checker.workers, background, plan, checker.seconds)? {
        ProofOutcome::Proved(proof) => {
            ProofAnswer::checked(Prover::BuiltIn, checker.check_term(proof)?)
        }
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

/// Asks the model of `prover`, which is shown the declarations `names`. If it fails too, the answer
/// keeps the partial proof of `built_in`.
fn ask(prover: ModelProver, names: &[&str], built_in: ProofAnswer) -> Result<ProofAnswer> {
    let context = prover.checker.workers.prompt_context(names, DECLARATIONS_SHOWN)?;
    let ModelAttempts { proved, mut failed, unusable, stopped } =
        prover.prove(context.excerpt())?;
    let answer = match (proved, stopped, failed.pop()) {
        (Some(proved), ..) => ProofAnswer::proved(Prover::Model, proved),
        (_, Some(ModelError::CapReached(detail)), _) => ProofAnswer { detail, ..built_in },
        (_, Some(error), _) => return Err(error.into()),
        (_, None, Some(last)) => {
            ProofAnswer { stop: Some(Stop::Rejected), detail: last.errors, ..built_in }
        }
        (_, None, None) => match unusable.last() {
            Some(why) => {
                let detail =
                    format!("{}; the language model gave no proof: {why}", built_in.detail);
                ProofAnswer { detail, model_failed: true, ..built_in }
            }
            None => built_in,
        },
    };
    Ok(ProofAnswer { model_failures: unusable, ..answer })
}
