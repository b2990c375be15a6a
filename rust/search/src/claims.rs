//! Has the kernel check an untrusted proof, in any of the forms that people and models write: a
//! term, a whole file with helper lemmas, or a sketch whose `sorry`s are first filled in.

use interesting_scoring::source::{declares_theorem, laid_out, words};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::checks::{Rejection, RejectionReason, Verdict};
use crate::error::Result;
use crate::signature::{PARSE_SECONDS, Signature};
use crate::steps::{Filled, Step, effort};
use crate::workers::Workers;

/// How many imports a model is shown.
const IMPORTS_SHOWN: usize = 10;

/// A theorem whose proof is to be checked.
#[derive(Clone, Copy)]
pub struct Theorem<'a> {
    /// The name to declare it under.
    pub name: &'a str,
    /// The proposition.
    pub statement: &'a str,
    /// Whether a search wrote the statement, which then need not pass the guard.
    pub trusted: bool,
}

/// What a proof is held to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Standard {
    /// The standard axioms, and half of Lean's default heartbeats. It is fit for a library.
    Strict,
    /// Also the axioms of trusted modules and of tactics such as `bv_decide`, and the heartbeats
    /// that the proof asks for. Both are reported.
    Lenient,
}

/// What is known of a proof that the kernel has accepted.
#[derive(Deserialize)]
pub struct Verified {
    /// The whole theorem, as Lean source.
    pub declaration: String,
    /// The theorems that the proof names.
    pub cites: Vec<String>,
    /// The axioms beyond the standard ones that the proof rests on.
    pub axioms: Vec<String>,
    /// What the check took, in the unit of `maxHeartbeats`.
    pub heartbeats: u64,
}

/// A proof that the kernel has accepted.
pub struct Proved {
    /// A term that proves the closed statement, and needs no new theorem.
    pub proof: String,
    /// What is known of it.
    pub verified: Verified,
}

/// A text that is no proof.
pub struct Failed {
    /// The text as it was checked. The steps of a sketch that were proved are filled in.
    pub proof: String,
    /// Why it is no proof.
    pub rejection: Rejection,
    /// What came of each `sorry`, if it is a sketch.
    pub steps: Vec<Step>,
}

/// A proof as one term.
#[derive(Deserialize)]
struct Term {
    proof: String,
    /// The heartbeat limit that came with the proof.
    heartbeats: Option<u64>,
}

type Outcome = std::result::Result<Proved, Failed>;

impl Theorem<'_> {
    fn claim(self, Term { proof, heartbeats }: &Term) -> Value {
        let Self { name, statement, trusted } = self;
        json!({ "name": name, "statement": statement, "trusted": trusted, "proof": proof,
            "heartbeats": heartbeats })
    }
}

impl Workers<'_> {
    /// Has the kernel check the term `proof` of `theorem` strictly, if it passes the guard.
    pub fn verify(&self, theorem: Theorem, proof: &str, seconds: u32) -> Verdict<Verified> {
        self.verify_term(theorem, &Term::new(proof.into()), Standard::Strict, seconds)
    }

    fn verify_term(
        &self,
        theorem: Theorem,
        term: &Term,
        standard: Standard,
        seconds: u32,
    ) -> Verdict<Verified> {
        let job = json!({ "claim": theorem.claim(term), "lenient": standard == Standard::Lenient });
        self.check("verify", job, seconds)
    }
}

impl Term {
    fn new(proof: String) -> Self {
        Self { proof, heartbeats: None }
    }

    /// Whether the term has `sorry`, and does more than to name the theorem's variables first.
    fn is_sketch(&self) -> bool {
        let is_idle = |line: &str| {
            let line = line.trim().rsplit("=> ").next().unwrap_or_default();
            ["by", "sorry", "by sorry", "exact sorry"].contains(&line)
                || line.starts_with("intro ") && !line.contains(';')
                || line.starts_with("open ") && line.ends_with(" in")
        };
        let sorries = words(&self.proof).filter(|word| ["sorry", "admit"].contains(word)).count();
        sorries > 1 || sorries == 1 && !self.proof.lines().all(is_idle)
    }
}

/// Checks proofs of one theorem.
#[derive(Clone, Copy)]
pub struct ProofChecker<'a> {
    /// The workers that do it.
    pub workers: &'a Workers<'a>,
    /// The theorem.
    pub theorem: Theorem<'a>,
    /// The parts of its statement.
    pub signature: &'a Signature,
    /// What a proof is held to.
    pub standard: Standard,
    /// The time limit of each check.
    pub seconds: u32,
}

impl ProofChecker<'_> {
    /// The theorem as a file for a model to complete.
    pub fn file(&self) -> String {
        let Signature { opens, binders, conclusion, .. } = self.signature;
        let imports = self.workers.imports().into_iter().filter(|&name| name != "Init");
        let header =
            String::from_iter(imports.take(IMPORTS_SHOWN).map(|m| format!("import {m}\n")));
        let opens = String::from_iter(opens.iter().map(|line| format!("{line}\n")));
        let start = format!("{header}{opens}\ntheorem {} {binders}", self.theorem.name);
        format!("{} :\n    {conclusion} := by\n  sorry", start.trim())
    }

    /// Checks `proof`, a term for the closed statement.
    pub fn check_term(&self, proof: String) -> Result<Outcome> {
        self.check(Term::new(proof), None)
    }

    /// Checks a user's `code`: a file, or what would follow the `:=` of the statement as it was
    /// written. With `sketch_seconds`, the prover has that long for its `sorry`s.
    pub fn check_given(&self, code: &str, sketch_seconds: Option<u32>) -> Result<Outcome> {
        if declares_theorem(code) {
            let job = json!({ "name": self.theorem.name, "code": code });
            return match self.workers.check("read reply", job, PARSE_SECONDS)? {
                Ok(term) => self.check(term, sketch_seconds),
                Err(rejection) => {
                    Ok(Err(Failed { proof: code.into(), rejection, steps: Vec::new() }))
                }
            };
        }
        let proof = laid_out(code);
        let proof = if self.signature.is_theorem { self.with_binders(&proof) } else { proof };
        self.check(Term::new(proof), sketch_seconds)
    }

    /// Checks a model's `code` for [`Self::file`]. If that is only a term, it may or may not have
    /// introduced the theorem's binders itself.
    pub fn check_reply(&self, code: &str, sketch_seconds: u32) -> Result<Outcome> {
        if declares_theorem(code) || self.signature.binders.is_empty() {
            return self.check_given(code, Some(sketch_seconds));
        }
        let mut forms = [self.with_binders(code), code.into()];
        if words(code)
            .find(|&word| word != "by")
            .is_some_and(|word| ["intro", "intros", "fun"].contains(&word))
        {
            forms.reverse();
        }
        let [likelier, other] =
            forms.map(|form| move || self.check(Term::new(form), Some(sketch_seconds)));
        Ok(match likelier()? {
            Err(failed) if failed.rejection.reason == RejectionReason::Unproved => {
                other()?.or(Err(failed))
            }
            outcome => outcome,
        })
    }

    /// A proof of the closed statement, from `proof` as it would stand in the theorem.
    fn with_binders(&self, proof: &str) -> String {
        self.signature.opened(&match &*self.signature.binders {
            "" => proof.into(),
            binders => format!("fun {binders} => {proof}"),
        })
    }

    fn check(&self, mut term: Term, sketch_seconds: Option<u32>) -> Result<Outcome> {
        let &Self { workers, theorem, standard, seconds, .. } = self;
        let failed = |proof, rejection, steps| Ok(Err(Failed { proof, rejection, steps }));
        if let Some(search_seconds) = sketch_seconds.filter(|_| term.is_sketch()) {
            let job = json!({ "claim": theorem.claim(&term), "effort": effort(search_seconds) });
            let limit = search_seconds.saturating_add(seconds);
            let filled: Filled = match workers.check("fill sketch", job, limit)? {
                Ok(filled) => filled,
                Err(rejection) => return failed(term.proof, rejection, Vec::new()),
            };
            let detail = filled.obstacles();
            if !detail.is_empty() {
                let rejection = Rejection { reason: RejectionReason::Unproved, detail };
                return failed(filled.text, rejection, filled.steps);
            }
            term.proof = filled.text;
        }
        match workers.verify_term(theorem, &term, standard, seconds)? {
            Ok(verified) => Ok(Ok(Proved { proof: term.proof, verified })),
            Err(rejection) => failed(term.proof, rejection, Vec::new()),
        }
    }
}
