//! The semantic filter: asks the model which statements repeat others.

use interesting_base::progress::Progress;
use interesting_search::language_model::ModelResult;
use serde::Deserialize;

use super::builder::{Prompt, bytes_per_statement};
use super::reply;
use crate::chat::client::Client;
use crate::chat::completion::Request;

const TASK: &str = "\
Find the repeats in this list of Lean 4 statements.

A statement repeats an earlier one if a library that had the earlier one would gain nothing from \
it: the two are equivalent, or differ only in the names of variables, the order of sides or \
hypotheses, a particular value, or some padding. The same law about another function is no repeat. \
Whether a statement is true does not matter here. In doubt, it is no repeat.";

const ANSWER_FORMAT: &str = r#"Only JSON, in this shape, with an empty list if nothing repeats:
{"repeats": [{"statement": NUMBER, "of": EARLIER_NUMBER}]}"#;

#[derive(Deserialize)]
struct Answer {
    repeats: Vec<Repeat>,
}

#[derive(Deserialize)]
struct Repeat {
    statement: usize,
    of: usize,
}

impl Client {
    /// For each of `statements`, the index of the earlier one that it repeats, or `None` if it is
    /// no repeat. An index never points at a statement that is itself a repeat.
    pub fn filter(
        &self,
        statements: &[&str],
        progress: &dyn Progress,
    ) -> ModelResult<Vec<Option<usize>>> {
        let count = statements.len();
        if count < 2 {
            return Ok(vec![None; count]);
        }
        let prompt = Prompt::new(TASK).numbered_statements(statements)?.finish(ANSWER_FORMAT);
        let was_shown_whole = |index: usize| statements[index].len() <= bytes_per_statement(count);
        self.ask(&Request::deterministic(prompt), progress, |reply| {
            let mut originals = vec![None; count];
            for Repeat { statement, of } in reply::last_json::<Answer>(&reply.text)?.repeats {
                if [statement, of].iter().any(|number| !(1..=count).contains(number)) {
                    return Err("numbers a statement that is not in the list");
                }
                let (earlier, later) = (statement.min(of) - 1, statement.max(of) - 1);
                if earlier < later && was_shown_whole(earlier) && was_shown_whole(later) {
                    originals[later].get_or_insert(earlier);
                }
            }
            for index in 0..count {
                originals[index] = originals[index].map(|of| originals[of].unwrap_or(of));
            }
            Ok(originals)
        })
    }
}
