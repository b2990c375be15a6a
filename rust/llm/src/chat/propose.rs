//! Asks the model for conjectures.

use indexmap::IndexSet;
use interesting_base::progress::Progress;
use interesting_search::language_model::Excerpt;
use interesting_search::language_model::ModelResult;
use interesting_search::tags;

use super::completion::Request;
use super::prompt::Prompt;
use super::{Client, lean};

const TASK: &str = "\
Suggest conjectures that would extend the Lean 4 library excerpted below.

Look for laws that take one line to state and real work to prove, such as the way two of these \
notions interact. Try each on small cases first, zero and empty ones included, and drop it if it \
fails. Leave out whatever only rewords a known theorem, holds by unfolding, or has hypotheses that \
nothing meets. Let the conjectures differ in subject as well as in form.

Lean will read each one alone, as the type of a theorem. So bind every variable with ∀ or ∃ and \
give its type, and spell names in full as they appear here.";

impl Client {
    /// At most `count` distinct conjectures, meant as closed propositions. Of a reply that was cut
    /// short, the whole ones are kept.
    pub fn propose(
        &self,
        Excerpt { definitions, premises }: Excerpt,
        count: usize,
        seed: u64,
        progress: &dyn Progress,
    ) -> ModelResult<Vec<String>> {
        if count == 0 {
            return Ok(Vec::new());
        }
        let prompt = Prompt::new(TASK)
            .declarations("Definitions", definitions)
            .declarations("Known theorems", premises)
            .answer(&format!(
                "Conjectures wanted: {count}. Give each a line of its own, with no name and no \
                 proof, marked like this unrelated one:\n\
                 <<<STATEMENT>>> ∀ (a b : Nat), a ≤ a + b <<<END>>>"
            ));
        self.ask(&Request { prompt, temperature: 0.9, seed: Some(seed) }, progress, |reply| {
            let found: IndexSet<_> =
                tags::tagged(&reply.text).filter_map(lean::statement).collect();
            if found.is_empty() {
                return Err("has no statement between the tags");
            }
            Ok(found.into_iter().take(count).collect())
        })
    }
}
