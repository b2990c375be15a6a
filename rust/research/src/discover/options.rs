//! The inputs of a run that may change when it is resumed. The fixed ones are its `Settings`.

use interesting_base::progress::Progress;
use interesting_engine::Snapshot;
use interesting_llm::chat::Client;
use interesting_predict::estimator::Estimator;

/// A part of a round that a language model can do.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Part {
    /// Proposing candidates.
    Propose,
    /// Dropping the candidates that are variants of others.
    Filter,
    /// Proving the candidates that the built-in prover could not.
    Prove,
    /// Proving a slightly changed statement, where the original could not be proved.
    Repair,
}

/// The time limit and the language model's tasks in each round.
pub struct RoundOptions {
    /// The built-in prover's time limit for a round, in seconds.
    pub seconds: u32,
    /// How many definitions each round after the first invents.
    pub definitions: usize,
    /// The parts of a round that the language model does, if there is a model.
    pub model_parts: Vec<Part>,
    /// How many of the candidates the language model proposes. `None` means half.
    pub model_candidates: Option<usize>,
    /// How many times the language model may try to prove one statement.
    pub attempts: u32,
}

/// The project, the options and the services that a run works with.
#[derive(Clone, Copy)]
pub struct Resources<'a> {
    /// The loaded project, including all of `Init`.
    pub snapshot: &'a Snapshot,
    /// The options of each round.
    pub options: &'a RoundOptions,
    /// Predicts V, by which the prover's time is divided.
    pub estimator: &'a dyn Estimator,
    /// The language model, if one takes part.
    pub client: Option<&'a Client>,
    /// Receives the progress.
    pub progress: &'a dyn Progress,
    /// Shows a warning to the user. Each distinct warning is passed once.
    pub warn: &'a (dyn Fn(&str) + Sync),
}
