//! Asks the model for a proof, or for a small repair of a statement that could not be proved.

use interesting_base::progress::Progress;
use interesting_search::language_model::ModelResult;
use interesting_search::language_model::{Attempt, Task};
use interesting_search::tags;

use super::builder::Prompt;
use super::{lean, reply};
use crate::chat::client::Client;
use crate::chat::completion::Request;

const TEMPERATURE: f64 = 0.6;
/// How many of the latest failed proofs the model is shown.
const ATTEMPTS_SHOWN: usize = 2;
const MAX_PROOF_BYTES: usize = 2_000;
const MAX_ERROR_BYTES: usize = 1_500;

const PROVE: &str = "\
Prove the Lean 4 statement below, exactly as it stands.

If failed proofs are shown, work out from Lean's errors what went wrong, and do not repeat it.";

const PROOF_FORMAT: &str = "\
One ```lean code block that starts with `by` and holds the proof alone.";

const REPAIR: &str = "\
Mend the Lean 4 statement below, and prove the mended statement.

No proof of it was found, perhaps because it is slightly wrong. Make the least edit that makes it \
true: supply a missing hypothesis with →, shift a bound or an index, or claim a little less. The \
edit is refused if it adds or removes any of ∀ ∃ ↔ ∧ ∨ ¬, if it replaces more than a few names or \
symbols, or if it leaves a claim that is trivial or whose hypotheses cannot be met.";

const REPAIR_FORMAT: &str = "\
First the mended proposition, with no name, after <<<STATEMENT>>> and before <<<END>>>. Then one \
```lean code block that starts with `by` and holds its proof alone.";

const RULES: &str = "\
The proof is placed after `theorem t : STATEMENT :=`, so it has to introduce the variables itself. \
It may cite the known theorems by name. Mathlib may be absent, so prefer Lean's own tactics, such \
as simp, omega, grind and induction. These are refused: sorry, native_decide, set_option, tactic \
configurations such as (config := …) or +decide, imports, and new declarations of any kind. State \
an auxiliary fact with `have`.";

/// A changed statement with a proof, both unchecked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Repair {
    /// The proposition, for [`check_marginal_repair`](crate::chat::check_marginal_repair) to judge.
    pub statement: String,
    /// The text after `:=`.
    pub proof: String,
}

impl Client {
    /// The text to follow `theorem t : STATEMENT :=`. The model sees the last `failed` proofs.
    pub fn prove(
        &self,
        task: &Task,
        failed: &[Attempt],
        progress: &dyn Progress,
    ) -> ModelResult<String> {
        self.ask(&request(PROVE, task, failed, PROOF_FORMAT)?, progress, |reply| {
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
        self.ask(&request(REPAIR, task, failed, REPAIR_FORMAT)?, progress, |reply| {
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

fn request(
    instructions: &str,
    task: &Task,
    failed: &[Attempt],
    answer_format: &str,
) -> ModelResult<Request> {
    let mut prompt = Prompt::new(&format!("{instructions}\n\n{RULES}"))
        .declarations("Definitions", task.library.definitions)
        .declarations("Known theorems", task.library.premises)
        .statement(task.statement)?;
    for Attempt { proof, errors } in &failed[failed.len().saturating_sub(ATTEMPTS_SHOWN)..] {
        prompt = prompt.section("A failed proof", proof, MAX_PROOF_BYTES);
        prompt = prompt.section("Lean's errors", errors, MAX_ERROR_BYTES);
    }
    Ok(Request { prompt: prompt.finish(answer_format), temperature: TEMPERATURE, seed: None })
}
