//! Lays out a prompt. Each part has a limit in bytes, so the whole has one.

use std::borrow::Cow;

use interesting_search::language_model::{Declaration, ModelError, ModelResult};

const DECLARATIONS: usize = 6_000;
const ONE_DECLARATION: usize = 1_500;
const STATEMENTS: usize = 20_000;
const ONE_STATEMENT: usize = 4_000;

pub struct Prompt(String);

impl Prompt {
    /// `harness/chat.py` tells the kinds of prompt apart by how their `task` begins.
    pub fn new(task: &str) -> Self {
        Self(task.to_owned())
    }

    /// Adds at most `limit` bytes of `text` under a heading.
    pub fn part(self, heading: &str, text: &str, limit: usize) -> Self {
        Self(format!("{}\n\n## {heading}\n{}", self.0, clip(text.trim_end(), limit)))
    }

    /// Adds a statement that would be of no use in part.
    pub fn statement(self, statement: &str) -> ModelResult<Self> {
        if statement.len() > ONE_STATEMENT {
            let reason =
                format!("a statement of over {ONE_STATEMENT} bytes is not sent to the model.");
            return Err(ModelError::Unusable(reason));
        }
        Ok(self.part("Statement", statement, ONE_STATEMENT))
    }

    /// Adds as many `declarations` as fit, the earlier ones first.
    pub fn declarations(self, heading: &str, declarations: &[Declaration]) -> Self {
        let mut listed = String::new();
        for declaration in declarations {
            let text = clip(declaration.text.trim(), ONE_DECLARATION);
            if listed.len() + text.len() < DECLARATIONS {
                listed.extend([&text, "\n"]);
            }
        }
        if listed.is_empty() { self } else { self.part(heading, &listed, DECLARATIONS) }
    }

    /// Adds all `statements`, one a line and numbered from 1, each within its [`share`].
    pub fn numbered(self, statements: &[&str]) -> ModelResult<Self> {
        let (count, share) = (statements.len(), share(statements.len()));
        if !(1..=200).contains(&count) {
            return Err(ModelError::Unusable(format!(
                "{count} statements make no prompt: give 1 to 200."
            )));
        }
        let lines = statements.iter().zip(1..).map(|(statement, number)| {
            let line = statement.split_whitespace().collect::<Vec<_>>().join(" ");
            format!("{number}. {}\n", clip(&line, share))
        });
        Ok(self.part("Statements", &lines.collect::<String>(), usize::MAX))
    }

    /// Ends with the form of the answer, where a model heeds it best.
    pub fn answer(self, form: &str) -> String {
        self.part("Your answer", form, usize::MAX).0
    }
}

/// The bytes that each of `count` numbered statements may take.
pub fn share(count: usize) -> usize {
    (STATEMENTS / count.max(1)).min(ONE_STATEMENT)
}

/// `text`, or its first `limit` bytes and an ellipsis.
pub fn clip(text: &str, limit: usize) -> Cow<'_, str> {
    if text.len() <= limit {
        return text.into();
    }
    format!("{}…", &text[..text.floor_char_boundary(limit)]).into()
}
