//! Asks the model for conjectures.

use indexmap::IndexSet;
use interesting_base::progress::Progress;
use interesting_search::language_model::Excerpt;
use interesting_search::language_model::ModelResult;
use interesting_search::tags;

use super::builder::Prompt;
use super::lean;
use crate::chat::client::Client;
use crate::chat::completion::Request;

const TEMPERATURE: f64 = 0.9;

const TASK: &str = "\
Suggest conjectures that would extend the Lean 4 library excerpted below.

Look for laws that take one line to state and real work to prove, such as the way two of these \
notions interact. Try each on small cases first, zero and empty ones included, and drop it if it \
fails. Leave out whatever only rewords a known theorem, holds by unfolding, or has hypotheses that \
nothing meets. Let the conjectures differ in subject as well as in form.

Lean will read each one alone, as the type of a theorem. So bind every variable with ∀ or ∃ and \
give its type, and spell names in full as they appear here.";

/// The prompt that asks for `count` conjectures about a part of a library.
pub fn conjecture_prompt(Excerpt { definitions, premises }: Excerpt, count: usize) -> String {
    Prompt::new(TASK)
        .declarations("Definitions", definitions)
        .declarations("Known theorems", premises)
        .finish(&format!(
            "Conjectures wanted: {count}. Give each a line of its own, with no name and no \
                 proof, marked like this unrelated one:\n\
                 <<<STATEMENT>>> ∀ (a b : Nat), a ≤ a + b <<<END>>>"
        ))
}

impl Client {
    /// At most `count` distinct conjectures, each meant as a closed proposition. If the reply is
    /// truncated, the complete ones are kept.
    pub fn propose(
        &self,
        excerpt: Excerpt,
        count: usize,
        seed: u64,
        progress: &dyn Progress,
    ) -> ModelResult<Vec<String>> {
        if count == 0 {
            return Ok(Vec::new());
        }
        let prompt = conjecture_prompt(excerpt, count);
        self.ask(&Request::sampled(prompt, TEMPERATURE, Some(seed)), progress, |reply| {
            let found: IndexSet<_> =
                tags::tagged(&reply.text).filter_map(lean::statement).collect();
            if found.is_empty() {
                return Err("has no statement between the tags");
            }
            Ok(found.into_iter().take(count).collect())
        })
    }
}
