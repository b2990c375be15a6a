//! Asks the model for a proof, or for a small repair of a statement that resists one.

use interesting_base::progress::Progress;
use interesting_search::language_model::ModelResult;
use interesting_search::language_model::{Attempt, Task};
use interesting_search::tags;

use super::completion::Request;
use super::prompt::Prompt;
use super::{Client, lean, reply};

const TEMPERATURE: f64 = 0.6;
const ATTEMPTS_SHOWN: usize = 2;
const PROOF_BYTES: usize = 2_000;
const ERROR_BYTES: usize = 1_500;

const PROVE: &str = "\
Prove the Lean 4 statement below, exactly as it stands.

If failed proofs are shown, work out from Lean's errors what went wrong, and do not repeat it.";

const PROOF_FORM: &str = "\
One ```lean code block that starts with `by` and holds the proof alone.";

const REPAIR: &str = "\
Mend the Lean 4 statement below, and prove the mended statement.

No proof of it was found, perhaps because it is slightly wrong. Make the least edit that makes it \
true: supply a missing hypothesis with →, shift a bound or an index, or claim a little less. The \
edit is refused if it adds or removes any of ∀ ∃ ↔ ∧ ∨ ¬, if it replaces more than a few names or \
symbols, or if it leaves a claim that is trivial or whose hypotheses cannot be met.";

const REPAIR_FORM: &str = "\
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
    /// The proposition, for [`is_marginal`](super::is_marginal) to judge.
    pub statement: String,
    /// What follows `:=`.
    pub proof: String,
}

impl Client {
    /// What should follow `theorem t : STATEMENT :=`. The model sees the last of the `failed` proofs.
    pub fn prove(
        &self,
        task: &Task,
        failed: &[Attempt],
        progress: &dyn Progress,
    ) -> ModelResult<String> {
        self.ask(&request(PROVE, task, failed, PROOF_FORM)?, progress, |reply| {
            lean::proof(&reply.text, reply.cut).ok_or("has no whole proof")
        })
    }

    /// A slightly changed statement that the model believes it can prove, and its proof.
    pub fn repair(
        &self,
        task: &Task,
        failed: &[Attempt],
        progress: &dyn Progress,
    ) -> ModelResult<Repair> {
        self.ask(&request(REPAIR, task, failed, REPAIR_FORM)?, progress, |reply| {
            let statement = tags::tagged(&reply.text).last().and_then(lean::statement);
            let statement = statement.ok_or("has no statement between the tags")?;
            let rest = reply::after_tags(&reply.text);
            Ok(Repair {
                statement,
                proof: lean::proof(&rest, reply.cut).ok_or("has no whole proof")?,
            })
        })
    }
}

fn request(job: &str, task: &Task, failed: &[Attempt], form: &str) -> ModelResult<Request> {
    let mut prompt = Prompt::new(&format!("{job}\n\n{RULES}"))
        .declarations("Definitions", task.library.definitions)
        .declarations("Known theorems", task.library.premises)
        .statement(task.statement)?;
    for Attempt { proof, errors } in &failed[failed.len().saturating_sub(ATTEMPTS_SHOWN)..] {
        prompt = prompt.part("A failed proof", proof, PROOF_BYTES);
        prompt = prompt.part("Lean's errors", errors, ERROR_BYTES);
    }
    Ok(Request { prompt: prompt.answer(form), temperature: TEMPERATURE, seed: None })
}
