//! What a search asks of a language model. The client that implements it is in a higher layer, so
//! that the editor's library needs no network code. All text from a model is untrusted.

use std::fmt::Display;

use interesting_base::progress::Progress;
use serde::Deserialize;

/// Why a model has not answered. No reason holds a credential.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ModelError {
    /// The user's cap on requests or tokens is reached.
    #[error("{0}")]
    CapReached(String),
    /// This request or its reply is no good, but others may be.
    #[error("{0}")]
    Unusable(String),
    /// Further requests would fail too.
    #[error("{0}")]
    Unreachable(String),
    /// The answer is no longer wanted.
    #[error("cancelled")]
    Cancelled,
}

/// A model's answer, or why there is none.
pub type ModelResult<T> = Result<T, ModelError>;

/// A definition or theorem to show to a model.
#[derive(Clone, Debug, Deserialize)]
pub struct Declaration {
    /// The declaration's full name.
    pub name: String,
    /// The whole declaration, as Lean prints it.
    pub text: String,
}

/// The part of a library that a model is shown.
#[derive(Clone, Copy, Debug, Default)]
pub struct Excerpt<'a> {
    /// Definitions, the most needed first.
    pub definitions: &'a [Declaration],
    /// Theorems that may help, the most promising first.
    pub premises: &'a [Declaration],
}

/// A statement to prove, and what its proof may use.
#[derive(Clone, Copy, Debug)]
pub struct Task<'a> {
    /// The definitions behind the statement, and theorems about them.
    pub library: Excerpt<'a>,
    /// A closed proposition.
    pub statement: &'a str,
    /// The same as a file: its imports, and a theorem whose proof is `sorry`.
    pub file: &'a str,
}

/// A proof that Lean rejected.
#[derive(Clone, Debug)]
pub struct Attempt {
    /// The text after `:=`.
    pub proof: String,
    /// Lean's errors in that text.
    pub errors: String,
}

/// A model's new definitions and conjectures on a topic.
#[derive(Default)]
pub struct Invention {
    /// Each is meant as one Lean command.
    pub definitions: Vec<String>,
    /// Each is meant as a closed proposition.
    pub statements: Vec<String>,
}

/// A language model. It displays as its name and what has been asked of it so far.
pub trait LanguageModel: Display + Sync {
    /// How many requests may be under way at once. Further callers wait.
    fn max_parallel(&self) -> usize;

    /// At most `count` distinct conjectures about `library`, each meant as a closed proposition.
    fn propose(
        &self,
        library: Excerpt,
        count: usize,
        seed: u64,
        progress: &dyn Progress,
    ) -> ModelResult<Vec<String>>;

    /// The model's code: the file of `task` completed, or the text after its `:=`. The model sees
    /// the last `failed` proofs.
    fn prove(
        &self,
        task: &Task,
        failed: &[Attempt],
        progress: &dyn Progress,
    ) -> ModelResult<String>;

    /// Definitions and conjectures on `topic`, beyond what `library` has on it.
    fn invent(
        &self,
        topic: &str,
        library: Excerpt,
        seed: u64,
        progress: &dyn Progress,
    ) -> ModelResult<Invention>;
}
