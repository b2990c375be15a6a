//! Reads statements from the files that people keep them in. A bad row spoils only itself.

mod json;
mod markdown;
mod prose;
mod row;
mod table;

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use interesting_base::error::at_path;
use serde::Serialize;
use serde_json::Value;

use crate::error::{Error, Result};
pub use row::Row;

const LARGEST_FILE: u64 = 16 << 20;

/// The most statements in one run.
pub const MOST_STATEMENTS: usize = 10_000;

/// How a file is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// JSON, or one JSON value a line
    Json,
    /// A table with a header, separated by commas, semicolons or tabs
    Csv,
    /// Markdown or plain text
    Markdown,
}

impl Form {
    fn of_extension(extension: &str) -> Option<Self> {
        match &*extension.to_lowercase() {
            "json" | "jsonl" => Some(Self::Json),
            "csv" | "tsv" => Some(Self::Csv),
            "markdown" | "md" => Some(Self::Markdown),
            _ => None,
        }
    }
}

/// A statement to score.
#[derive(Debug, Serialize)]
pub struct Statement {
    /// What the file calls it, or else its number there.
    pub id: Value,
    /// Its text.
    pub statement: String,
    /// Its file, and where in that it stands.
    pub place: String,
}

/// A row that cannot be scored.
#[derive(Debug, Serialize)]
pub struct Skipped {
    /// What the file calls it, if that can be read.
    pub id: Option<Value>,
    /// Its file, and where in that it stands.
    pub place: String,
    /// What is wrong with it.
    pub error: String,
}

/// The rows of one file.
pub struct Document {
    /// What messages call the file.
    pub name: String,
    /// At least one.
    pub rows: Vec<Row>,
}

impl Document {
    /// Reads the file at `path`, or for `-`, the standard input. With no `form`, the file's
    /// extension decides, or else its content.
    pub fn read(path: &Path, form: Option<Form>) -> Result<Self> {
        let (name, source): (_, Box<dyn Read>) = match path.to_str() {
            Some("-") => ("the standard input".into(), Box::new(io::stdin())),
            _ => (path.display().to_string(), Box::new(File::open(path).map_err(at_path(path))?)),
        };
        let mut bytes = Vec::new();
        source.take(LARGEST_FILE + 1).read_to_end(&mut bytes).map_err(at_path(path))?;
        let extension = path.extension().unwrap_or_default().to_string_lossy();
        Self::parse(&name, &bytes, form.or(Form::of_extension(&extension)))
    }

    /// The same for the `bytes` of a file.
    pub fn parse(name: &str, bytes: &[u8], form: Option<Form>) -> Result<Self> {
        let unread = |reason: &str| Error::Unreadable { file: name.into(), reason: reason.into() };
        if bytes.len() as u64 > LARGEST_FILE {
            return Err(unread("it is larger than 16 MiB, which is the limit. Split it"));
        }
        let text = encoding_rs::UTF_8.decode(bytes).0.replace("\r\n", "\n").replace('\r', "\n");
        // An editor's padding at the end is no sign of a binary file.
        let text = text.trim_end_matches(['\0', '\x1a']);
        if text.contains('\0') || text.starts_with("%PDF") {
            return Err(unread(
                "it is binary, not text. Save it as JSON, CSV or Markdown, in UTF-8",
            ));
        }
        let bare =
            unfenced(text).filter(|bare| form.unwrap_or_else(|| guess(bare)) != Form::Markdown);
        let text = bare.unwrap_or(text);
        let rows = match form.unwrap_or_else(|| guess(text)) {
            _ if text.trim().is_empty() => Err("it is empty, so it has no statements".into()),
            Form::Json => json::rows(text),
            Form::Csv => table::rows(text),
            Form::Markdown => Ok(markdown::rows(text)),
        };
        match rows.map_err(|reason| unread(&reason))? {
            rows if rows.is_empty() => Err(unread(
                "it has no statements. Put each under a key or column `statement`, or in Markdown, \
                 in a list item or paragraph",
            )),
            rows if rows.len() > MOST_STATEMENTS => Err(Error::TooManyStatements(MOST_STATEMENTS)),
            rows => Ok(Self { name: name.into(), rows }),
        }
    }

    /// Each row's statement, or what is wrong with it.
    pub fn statements(&self) -> impl Iterator<Item = std::result::Result<Statement, Skipped>> {
        self.rows.iter().zip(1..).map(|(row, number): (_, usize)| {
            let (id, place) = (row.id(), format!("{}, {}", self.name, row.place));
            match row.statement() {
                Ok(statement) => {
                    Ok(Statement { id: id.unwrap_or(number.to_string().into()), statement, place })
                }
                Err(error) => Err(Skipped { id, place, error }),
            }
        })
    }
}

/// The data in a text that is one block of code, as copied from a chat. Its lines keep their numbers.
fn unfenced(text: &str) -> Option<&str> {
    let inside = text.trim_end().strip_prefix("```")?.strip_suffix("```")?;
    inside.get(inside.find('\n')?..)
}

fn guess(text: &str) -> Form {
    let mut marks = text.chars().filter(|mark| !mark.is_whitespace());
    match (marks.next(), marks.next()) {
        (Some('{'), Some('"' | '}')) | (Some('['), Some('{' | '"' | ']')) => Form::Json,
        _ if table::header(text).is_some_and(|header| header.is_evident()) => Form::Csv,
        _ => Form::Markdown,
    }
}
