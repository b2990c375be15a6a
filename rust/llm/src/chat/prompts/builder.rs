//! Builds a prompt from sections. Each has a limit in bytes, which bounds the size of the prompt.

use interesting_search::language_model::{Declaration, ModelError, ModelResult};

use crate::text::truncate;

const MAX_DECLARATION_LIST_BYTES: usize = 6_000;
const MAX_DECLARATION_BYTES: usize = 1_500;
const MAX_STATEMENT_LIST_BYTES: usize = 20_000;
const MAX_STATEMENT_BYTES: usize = 4_000;
const MAX_STATEMENTS: usize = 200;

/// A prompt under construction: the task, and then sections under Markdown headings.
pub struct Prompt(String);

impl Prompt {
    /// Starts a prompt. The tests' `harness/chat.py` recognises a prompt by how `task` begins.
    pub fn new(task: &str) -> Self {
        Self(task.to_owned())
    }

    /// Adds `text` under `heading`, truncated to `max_bytes`.
    pub fn section(self, heading: &str, text: &str, max_bytes: usize) -> Self {
        Self(format!("{}\n\n## {heading}\n{}", self.0, truncate(text.trim_end(), max_bytes)))
    }

    /// Adds `statement`, unless it is too long.
    pub fn statement(self, statement: &str) -> ModelResult<Self> {
        self.whole("Statement", statement)
    }

    /// Adds the `file` with a theorem to complete, fenced as prover models were trained to see it.
    pub fn theorem(self, file: &str) -> ModelResult<Self> {
        self.whole("Theorem", &format!("```lean4\n{file}\n```"))
    }

    /// Fails if `statement` is too long, because a truncated statement is of no use.
    fn whole(self, heading: &str, statement: &str) -> ModelResult<Self> {
        if statement.len() > MAX_STATEMENT_BYTES {
            let reason = format!(
                "a statement of over {MAX_STATEMENT_BYTES} bytes is not sent to the model."
            );
            return Err(ModelError::Unusable(reason));
        }
        Ok(self.section(heading, statement, MAX_STATEMENT_BYTES))
    }

    /// Adds as many `declarations` as fit, the earlier ones first.
    pub fn declarations(self, heading: &str, declarations: &[Declaration]) -> Self {
        let mut listed = String::new();
        for declaration in declarations {
            let text = truncate(declaration.text.trim(), MAX_DECLARATION_BYTES);
            if listed.len() + text.len() < MAX_DECLARATION_LIST_BYTES {
                listed.extend([&text, "\n"]);
            }
        }
        if listed.is_empty() {
            self
        } else {
            self.section(heading, &listed, MAX_DECLARATION_LIST_BYTES)
        }
    }

    /// Adds all `statements`, one a line and numbered from 1, each truncated to
    /// [`bytes_per_statement`].
    pub fn numbered_statements(self, statements: &[&str]) -> ModelResult<Self> {
        let (count, bytes_per_statement) =
            (statements.len(), bytes_per_statement(statements.len()));
        if !(1..=MAX_STATEMENTS).contains(&count) {
            return Err(ModelError::Unusable(format!(
                "{count} statements make no prompt: give 1 to {MAX_STATEMENTS}."
            )));
        }
        let lines = statements.iter().zip(1..).map(|(statement, number)| {
            let line = statement.split_whitespace().collect::<Vec<_>>().join(" ");
            format!("{number}. {}\n", truncate(&line, bytes_per_statement))
        });
        Ok(self.section("Statements", &lines.collect::<String>(), usize::MAX))
    }

    /// The whole prompt. The format of the answer comes last, where a model follows it best.
    pub fn finish(self, answer_format: &str) -> String {
        self.section("Your answer", answer_format, usize::MAX).0
    }
}

/// How many bytes are shown of each statement in a list of `count`.
pub fn bytes_per_statement(count: usize) -> usize {
    (MAX_STATEMENT_LIST_BYTES / count.max(1)).min(MAX_STATEMENT_BYTES)
}
