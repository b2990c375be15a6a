//! The workers' small jobs, each about one statement or definition.

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::error::{Error, Result};
use crate::language_model::{Declaration, Excerpt};
use crate::report::Reason;
use crate::sorries::SorryOutcome;
use crate::workers::{Workers, parse};

/// For how many seconds a worker may print declarations, invent definitions, or search the library for a proof.
const LIBRARY_SECONDS: u32 = 300;

/// Declarations, printed for a language model's prompt.
#[derive(Deserialize)]
pub struct PromptContext {
    /// The names of the functions that the prompt is about.
    pub functions: Vec<String>,
    /// The definitions of those functions, and the definitions that they use.
    pub definitions: Vec<Declaration>,
    /// The theorems.
    pub premises: Vec<Declaration>,
}

impl PromptContext {
    /// The definitions and the theorems.
    pub fn excerpt(&self) -> Excerpt<'_> {
        Excerpt { definitions: &self.definitions, premises: &self.premises }
    }
}

/// Why a statement, a proof or a definition was rejected.
#[derive(Clone, Copy, PartialEq, Eq, Deserialize, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum RejectionReason {
    /// Lean does not accept the proof.
    Unproved,
    /// The worker crashed, or went past a limit.
    Stopped,
    /// A search would drop the text for this reason.
    #[serde(untagged)]
    Dropped(Reason),
}

/// A worker's rejection of a statement, a proof or a definition.
#[derive(Deserialize)]
pub struct Rejection {
    /// The kind of fault.
    pub reason: RejectionReason,
    /// Lean's errors, or the name of the premise or the tactic that makes a statement worthless.
    #[serde(default)]
    pub detail: String,
}

/// A statement that a worker has elaborated and accepted.
#[derive(Deserialize)]
pub struct Checked {
    /// The elaborated statement, for [`interesting_predict::Conjecture::decode`].
    pub encoded: Vec<u8>,
    /// After [`Workers::look_up`], the tactic that proves the statement, or nothing.
    #[serde(default)]
    pub detail: String,
    /// After [`Workers::screen`], on how many test cases the statement has held.
    #[serde(default)]
    pub tests: u32,
}

/// A definition that a worker has made out of others.
#[derive(Deserialize)]
pub struct Invention {
    /// The definition's full name.
    pub name: String,
    /// `iterate`, `sum`, `invariant`, `accumulator` or `composite`.
    pub kind: String,
    /// The source text after the name.
    pub text: String,
    /// The law that the definition was made for, which has passed tests.
    pub law: Option<String>,
}

/// A definition that Lean has accepted.
#[derive(Deserialize)]
pub struct Defined {
    /// The defined name.
    pub name: String,
    /// Whether it names a function or a predicate.
    pub function: bool,
    /// The constants in the definition.
    pub mentions: Vec<String>,
}

/// The outer error is a failure to do the job. The inner one is the job's verdict on its text.
pub(crate) type Verdict<T> = Result<std::result::Result<T, Rejection>>;

impl Workers<'_> {
    pub(crate) fn check<T: DeserializeOwned>(
        &self,
        verb: &str,
        job: Value,
        seconds: u32,
    ) -> Verdict<T> {
        match self.run::<Value>(verb, job, seconds) {
            Ok(reply) if reply["reason"].is_null() => parse(reply).map(Ok),
            Ok(reply) => parse(reply).map(Err),
            Err(Error::Stopped(detail)) => {
                Ok(Err(Rejection { reason: RejectionReason::Stopped, detail }))
            }
            Err(error) => Err(error),
        }
    }

    /// Prints the theorems among `names`, and the first `max_functions` functions among them.
    pub fn prompt_context(&self, names: &[&str], max_functions: usize) -> Result<PromptContext> {
        self.run("brief", json!({ "names": names, "most": max_functions }), LIBRARY_SECONDS)
    }

    /// Elaborates `statement`, if it passes the guard.
    pub fn elaborate(&self, statement: &str, seconds: u32) -> Verdict<Checked> {
        self.check("encode", json!({ "statement": statement, "trusted": false }), seconds)
    }

    /// Elaborates `statement`, which is the user's own and need not pass the guard.
    pub fn elaborate_trusted(&self, statement: &str, seconds: u32) -> Verdict<Checked> {
        self.check("encode", json!({ "statement": statement, "trusted": true }), seconds)
    }

    /// Tests `statement`, if it passes the guard.
    pub fn test(&self, statement: &str, seed: u32, seconds: u32) -> Verdict<SorryOutcome> {
        self.check("test", json!({ "statement": statement, "seed": seed }), seconds)
    }

    /// Elaborates `statement`, if it passes the guard, is relevant to the premises `given`,
    /// restates none of them, and is not trivial. With `tests`, it must also be neither false nor
    /// vacuous.
    pub fn screen(
        &self,
        statement: &str,
        given: &[&str],
        tests: bool,
        seconds: u32,
    ) -> Verdict<Checked> {
        self.check(
            "screen",
            json!({ "statement": statement, "given": given, "tests": tests }),
            seconds,
        )
    }

    /// At most `count` new definitions that are made of `functions`, with none of the names `tried`.
    pub fn invent(
        &self,
        functions: &[String],
        tried: &[String],
        count: usize,
    ) -> Result<Vec<Invention>> {
        self.run(
            "invent",
            json!({ "functions": functions, "tried": tried, "count": count }),
            LIBRARY_SECONDS,
        )
    }

    /// Looks for a tactic that proves `statement` from the library alone.
    pub fn look_up(&self, statement: &str) -> Verdict<Checked> {
        self.check("look up", json!({ "statement": statement }), LIBRARY_SECONDS)
    }

    /// Checks the last of the definitions `texts`, after the others. Each must pass the guard.
    pub fn define(&self, texts: &[&str], seconds: u32) -> Verdict<Defined> {
        self.check("define", json!({ "texts": texts }), seconds)
    }
}
