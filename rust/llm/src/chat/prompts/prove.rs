//! Asks the model for a proof, or for a small repair of a statement that could not be proved.

use interesting_base::progress::Progress;
use interesting_search::language_model::ModelResult;
use interesting_search::language_model::{Attempt, Task};
use interesting_search::tags;

use super::builder::Prompt;
use super::{lean, reply};
use crate::chat::client::Client;
use crate::chat::completion::{ReplyLength, Request};

const TEMPERATURE: f64 = 0.6;
const MAX_PROOF_BYTES: usize = 24_000;
const MAX_ERROR_BYTES: usize = 4_000;

/// The failed proof before the last is shown too, if the two have at most this many bytes.
const TWO_ATTEMPTS_BYTES: usize = 4_000;

const PROVE: &str = "\
Prove the Lean 4 theorem below: complete its code, and leave its statement as it is.

You may put `open` lines and helper lemmas above it. A routine `have` step may end in `sorry`: it \
is then tested, and given to an automatic prover. If failed proofs are shown, work out from Lean's \
errors what went wrong, and do not repeat it.";

const PROOF_FORMAT: &str = "\
Plan the proof first. End with one ```lean4 code block that holds the whole theorem, and any \
helpers.";

const REPAIR: &str = "\
Mend the Lean 4 statement below, and prove the mended statement.

No proof of it was found, perhaps because it is slightly wrong. Make the least edit that makes it \
true: supply a missing hypothesis with →, shift a bound or an index, or claim a little less. The \
edit is refused if it adds or removes any of ∀ ∃ ↔ ∧ ∨ ¬, if it replaces more than a few names or \
symbols, or if it leaves a claim that is trivial or whose hypotheses cannot be met. The proof is \
placed after `theorem t : STATEMENT :=`, so it has to introduce the variables itself.";

const REPAIR_FORMAT: &str = "\
First the mended proposition, with no name, after <<<STATEMENT>>> and before <<<END>>>. Then one \
```lean code block that starts with `by` and holds its proof alone.";

const RULES: &str = "\
The proof may cite the known theorems by name. Unless Mathlib is imported, use Lean's own tactics, \
such as simp, omega, grind and induction. New axioms, instances and macros are refused, and so is \
native_decide.";

/// A changed statement with a proof, both unchecked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Repair {
    /// The proposition, for [`check_marginal_repair`](crate::chat::check_marginal_repair) to judge.
    pub statement: String,
    /// The text after `:=`.
    pub proof: String,
}

impl Client {
    /// The model's code: the file of `task` completed, or the text after its `:=`. The model sees
    /// the last `failed` proofs.
    pub fn prove(
        &self,
        task: &Task,
        failed: &[Attempt],
        progress: &dyn Progress,
    ) -> ModelResult<String> {
        let prompt = context(PROVE, task).theorem(task.file)?;
        self.ask(&request(prompt, failed, PROOF_FORMAT), progress, |reply| {
            lean::proof(&reply.text, reply.is_truncated).ok_or("has no whole proof")
        })
    }

    /// A slightly changed statement that the model believes it can prove, and its proof.
    pub fn repair(
        &self,
        task: &Task,
        failed: &[Attempt],
        progress: &dyn Progress,
    ) -> ModelResult<Repair> {
        let prompt = context(REPAIR, task).statement(task.statement)?;
        self.ask(&request(prompt, failed, REPAIR_FORMAT), progress, |reply| {
            let statement = tags::tagged(&reply.text).last().and_then(lean::statement);
            let statement = statement.ok_or("has no statement between the tags")?;
            let rest = reply::after_tags(&reply.text);
            Ok(Repair {
                statement,
                proof: lean::proof(&rest, reply.is_truncated).ok_or("has no whole proof")?,
            })
        })
    }
}

fn context(instructions: &str, task: &Task) -> Prompt {
    Prompt::new(&format!("{instructions}\n\n{RULES}"))
        .declarations("Definitions", task.library.definitions)
        .declarations("Known theorems", task.library.premises)
}

fn request(mut prompt: Prompt, failed: &[Attempt], answer_format: &str) -> Request {
    let last = |count| &failed[failed.len().saturating_sub(count)..];
    let bytes: usize = last(2).iter().map(|attempt| attempt.proof.len()).sum();
    for Attempt { proof, errors } in last(if bytes <= TWO_ATTEMPTS_BYTES { 2 } else { 1 }) {
        prompt = prompt.section("A failed proof", proof, MAX_PROOF_BYTES);
        prompt = prompt.section("Lean's errors", errors, MAX_ERROR_BYTES);
    }
    let prompt = prompt.finish(answer_format);
    Request { prompt, temperature: TEMPERATURE, seed: None, reply: ReplyLength::Long }
}
