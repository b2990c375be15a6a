//! The workers' small jobs, which `lean/Interesting/Suggest/Worker` does.

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::chat::Declaration;
use crate::error::{Error, Result};
use crate::project::Workers;

/// For how many seconds a worker may print a context, or search the library.
const SECONDS: u32 = 300;

/// What a language model is told of a context.
#[derive(Deserialize)]
pub struct Brief {
    /// The functions that it is about.
    pub functions: Vec<String>,
    /// Their definitions, and what those rest on.
    pub definitions: Vec<Declaration>,
    /// Its theorems.
    pub premises: Vec<Declaration>,
}

/// Why a statement or a proof has not passed.
#[derive(Deserialize)]
pub struct Refusal {
    /// A reason of the search, `unproved`, or `stopped` if the worker went past a limit.
    pub reason: String,
    /// Lean's errors, or the name of the premise or the tactic.
    #[serde(default)]
    pub detail: String,
}

/// A statement that has passed.
#[derive(Deserialize)]
pub struct Checked {
    /// It, for [`crate::predict::Conjecture`].
    pub encoded: Vec<u8>,
    /// What was found out about it.
    #[serde(default)]
    pub detail: String,
}

/// A proof that the kernel has accepted.
#[derive(Deserialize)]
pub struct Verified {
    /// The whole theorem.
    pub declaration: String,
    /// The theorems that it names.
    pub cites: Vec<String>,
}

/// A definition that Lean has accepted.
#[derive(Deserialize)]
pub struct Defined {
    /// Its name.
    pub name: String,
    /// Whether it is a function or a predicate.
    pub function: bool,
    /// The constants in it.
    pub mentions: Vec<String>,
}

type Outcome<T> = Result<std::result::Result<T, Refusal>>;

impl Workers<'_> {
    fn check<T: DeserializeOwned>(&self, verb: &str, job: Value, seconds: u32) -> Outcome<T> {
        match self.ask::<Value>(verb, job, seconds) {
            Ok(reply) if reply["reason"].is_null() => serde_json::from_value(reply).map(Ok),
            Ok(reply) => serde_json::from_value(reply).map(Err),
            Err(Error::Stopped(detail)) => Ok(Err(Refusal { reason: "stopped".into(), detail })),
            Err(error) => return Err(error),
        }
        .map_err(Error::internal)
    }

    /// The theorems among `names`, and the first `most` functions.
    pub fn brief(&self, names: &[&str], most: usize) -> Result<Brief> {
        self.ask("brief", json!({ "names": names, "most": most }), SECONDS)
    }

    /// Elaborates `statement`, if it passes the guard.
    pub fn encode(&self, statement: &str, seconds: u32) -> Outcome<Checked> {
        self.check("encode", json!({ "statement": statement }), seconds)
    }

    /// The same, if it is also relevant to what is `given`, restates none of that, and is not trivial.
    pub fn screen(&self, statement: &str, given: &[&str], seconds: u32) -> Outcome<Checked> {
        self.check("screen", json!({ "statement": statement, "given": given }), seconds)
    }

    /// Looks for a tactic that proves `statement` from the library alone.
    pub fn look_up(&self, statement: &str) -> Outcome<Checked> {
        self.check("look up", json!({ "statement": statement }), SECONDS)
    }

    /// Checks the last of the definitions `texts`, after the others. Each must pass the guard.
    pub fn define(&self, texts: &[&str], seconds: u32) -> Outcome<Defined> {
        self.check("define", json!({ "texts": texts }), seconds)
    }

    /// Checks `proof`, which must pass the guard. So must the statement, unless a search wrote it.
    pub fn verify(
        &self,
        (name, statement, trusted): (&str, &str, bool),
        proof: &str,
        seconds: u32,
    ) -> Outcome<Verified> {
        let job =
            json!({ "name": name, "statement": statement, "trusted": trusted, "proof": proof });
        self.check("verify", job, seconds)
    }
}
