//! Asks the model for new definitions on a topic, and for conjectures about them.

use indexmap::IndexSet;
use interesting_base::progress::Progress;
use interesting_search::language_model::ModelResult;
use interesting_search::language_model::{Excerpt, Invention};
use interesting_search::tags;

use super::builder::Prompt;
use super::{lean, reply};
use crate::chat::client::Client;
use crate::chat::completion::Request;

const TASK: &str = "\
Invent mathematics on the topic below, in Lean 4.

First make up to four definitions that the library lacks and that would help to study the topic: a \
counting function, an invariant, a property. Each is a plain `def` with a one-word name, without \
attributes, `partial`, `where` or `sorry`. Where you can, make it computable, so that it can be \
tested on small values. Then state up to ten conjectures about your definitions and the library's, \
each short, and not true by mere unfolding. Bind every variable with ∀ or ∃ and give its type.";

const ANSWER_FORMAT: &str = "\
One Lean code block with the definitions, and after it one line for each conjecture, marked like \
this unrelated one:
<<<STATEMENT>>> ∀ (a b : Nat), a ≤ a + b <<<END>>>";

const TEMPERATURE: f64 = 0.9;
const MAX_TOPIC_BYTES: usize = 4_000;

/// How many definitions of a reply are kept.
const MAX_DEFINITIONS: usize = 8;
/// How many conjectures of a reply are kept.
const MAX_STATEMENTS: usize = 20;

/// The commands in `code`, except imports. Each starts with a word at column 0, or with its
/// docstring.
fn commands(code: &str) -> Vec<String> {
    let (mut commands, mut after_docstring) = (Vec::<String>::new(), false);
    for line in code.lines().map(str::trim_end).filter(|line| !line.starts_with("--")) {
        let starts_command = line.starts_with(|c: char| c.is_alphabetic() || "/@#".contains(c))
            && !["termination_by", "decreasing_by"].contains(&lean::first_word(line));
        match commands.last_mut() {
            Some(command) if !starts_command || after_docstring => command.extend(["\n", line]),
            _ => commands.push(line.into()),
        }
        let command = commands.last().map_or("", |command| command.trim_end());
        after_docstring = command.starts_with("/--")
            && command.find("-/").is_none_or(|at| at + 2 == command.len());
    }
    let all = commands.iter().map(|command| command.trim().to_owned());
    all.filter(|command| !command.is_empty() && !command.starts_with("import ")).collect()
}

impl Client {
    /// New definitions and conjectures on `topic`. The model is shown the excerpt of the library.
    pub fn invent(
        &self,
        topic: &str,
        Excerpt { definitions, premises }: Excerpt,
        seed: u64,
        progress: &dyn Progress,
    ) -> ModelResult<Invention> {
        let prompt = Prompt::new(TASK)
            .section("Topic", topic, MAX_TOPIC_BYTES)
            .declarations("The library's definitions", definitions)
            .declarations("Known theorems", premises)
            .finish(ANSWER_FORMAT);
        self.ask(&Request::sampled(prompt, TEMPERATURE, Some(seed)), progress, |reply| {
            let statements: IndexSet<_> =
                tags::tagged(&reply.text).filter_map(lean::statement).collect();
            let blocks = reply::code_blocks(&reply.text, reply.is_truncated)
                .into_iter()
                .filter(|_| reply.text.contains("```"));
            let definitions =
                blocks.flat_map(|block| commands(block.split("<<<").next().unwrap_or(block)));
            let definitions = Vec::from_iter(definitions.take(MAX_DEFINITIONS));
            if definitions.is_empty() && statements.is_empty() {
                return Err("has no definition and no statement");
            }
            Ok(Invention {
                definitions,
                statements: statements.into_iter().take(MAX_STATEMENTS).collect(),
            })
        })
    }
}
