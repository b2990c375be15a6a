//! Asks the model for new definitions on a topic, and for conjectures about them.

use indexmap::IndexSet;
use interesting_base::progress::Progress;
use interesting_search::language_model::ModelResult;
use interesting_search::language_model::{Excerpt, Invention};
use interesting_search::tags;

use super::completion::Request;
use super::prompt::Prompt;
use super::{Client, lean, reply};

const TASK: &str = "\
Invent mathematics on the topic below, in Lean 4.

First make up to four definitions that the library lacks and that would help to study the topic: a \
counting function, an invariant, a property. Each is a plain `def` with a one-word name, without \
attributes, `partial`, `where` or `sorry`. Where you can, make it computable, so that it can be \
tested on small values. Then state up to ten conjectures about your definitions and the library's, \
each short, and not true by mere unfolding. Bind every variable with ∀ or ∃ and give its type.";

const FORM: &str = "\
One Lean code block with the definitions, and after it one line for each conjecture, marked like \
this unrelated one:
<<<STATEMENT>>> ∀ (a b : Nat), a ≤ a + b <<<END>>>";

const TOPIC: usize = 4_000;

/// How many of each are kept.
const DEFINITIONS: usize = 8;
const STATEMENTS: usize = 20;

/// The commands in `code`. One starts with a word at column 0, or with the docstring before that.
fn commands(code: &str) -> Vec<String> {
    let (mut commands, mut is_documented) = (Vec::<String>::new(), false);
    for line in code.lines().map(str::trim_end).filter(|line| !line.starts_with("--")) {
        let opens = line.starts_with(|c: char| c.is_alphabetic() || "/@#".contains(c))
            && !["termination_by", "decreasing_by"].contains(&lean::first_word(line));
        match commands.last_mut() {
            Some(command) if !opens || is_documented => command.extend(["\n", line]),
            _ => commands.push(line.into()),
        }
        let whole = commands.last().map_or("", |command| command.trim_end());
        is_documented =
            whole.starts_with("/--") && whole.find("-/").is_none_or(|at| at + 2 == whole.len());
    }
    let all = commands.iter().map(|command| command.trim().to_owned());
    all.filter(|command| !command.is_empty() && !command.starts_with("import ")).collect()
}

impl Client {
    /// Definitions and conjectures on `topic`, beside what the library has on it.
    pub fn invent(
        &self,
        topic: &str,
        Excerpt { definitions, premises }: Excerpt,
        seed: u64,
        progress: &dyn Progress,
    ) -> ModelResult<Invention> {
        let prompt = Prompt::new(TASK)
            .part("Topic", topic, TOPIC)
            .declarations("The library's definitions", definitions)
            .declarations("Known theorems", premises)
            .answer(FORM);
        self.ask(&Request { prompt, temperature: 0.9, seed: Some(seed) }, progress, |reply| {
            let statements: IndexSet<_> =
                tags::tagged(&reply.text).filter_map(lean::statement).collect();
            let blocks = reply::code(&reply.text, reply.cut)
                .into_iter()
                .filter(|_| reply.text.contains("```"));
            let definitions =
                blocks.flat_map(|block| commands(block.split("<<<").next().unwrap_or(block)));
            let definitions = Vec::from_iter(definitions.take(DEFINITIONS));
            if definitions.is_empty() && statements.is_empty() {
                return Err("has no definition and no statement");
            }
            Ok(Invention {
                definitions,
                statements: statements.into_iter().take(STATEMENTS).collect(),
            })
        })
    }
}
