//! Reads statements from JSON, CSV, Markdown or LaTeX. A bad entry is skipped, and the others are kept.

mod block;
mod entry;
mod json;
mod label;
mod latex;
mod lines;
mod markdown;
mod notes;
mod prose;
mod table;

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use interesting_base::error::at_path;
use interesting_base::input_file::read_at_most;
use serde::Serialize;
use serde_json::Value;

use crate::error::{Error, Result};
pub use entry::{Entry, MAX_STATEMENTS};
use notes::Notes;

const MAX_FILE_BYTES: u64 = 16 << 20;

/// The format of an input file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InputFormat {
    /// JSON, or one JSON value a line
    Json,
    /// A table with a header, separated by commas, semicolons or tabs
    Csv,
    /// Markdown or plain text
    Markdown,
    /// LaTeX, with environments such as `conjecture`
    Latex,
}

impl InputFormat {
    fn of_extension(extension: &str) -> Option<Self> {
        match &*extension.to_lowercase() {
            "json" | "jsonl" => Some(Self::Json),
            "csv" | "tsv" => Some(Self::Csv),
            "markdown" | "md" => Some(Self::Markdown),
            "tex" => Some(Self::Latex),
            _ => None,
        }
    }
}

/// A statement to score.
#[derive(Debug, Serialize)]
pub struct Statement {
    /// The statement's id in its file, or else its number there.
    pub id: Value,
    /// The statement, in prose or LaTeX.
    pub statement: String,
    /// The file's name, and the statement's position in it.
    pub place: String,
}

/// An entry that cannot be scored.
#[derive(Debug, Serialize)]
pub struct Skipped {
    /// The entry's id in its file, if that can be read.
    pub id: Option<Value>,
    /// The file's name, and the entry's position in it.
    pub place: String,
    /// Why the entry cannot be scored.
    pub error: String,
}

/// A passage of prose that is in no statement.
#[derive(Clone, Debug, Serialize)]
pub struct LeftOut {
    /// The file's name.
    pub file: String,
    /// The number of the passage's first line, from 1.
    pub first_line: usize,
    /// The number of its last line.
    pub last_line: usize,
}

/// The entries of one input file.
pub struct Document {
    /// The file's name in messages.
    pub name: String,
    /// The file's entries, in order.
    pub entries: Vec<Entry>,
    /// The passages that are in no entry. Headings are not counted.
    pub left_out: Vec<LeftOut>,
}

impl Document {
    /// A document named `name`, with one entry for each of `statements`.
    pub fn of_texts(name: &str, statements: &[String]) -> Self {
        let entry =
            |(text, number): (&String, usize)| Entry::bare(format!("number {number}"), text);
        Self {
            name: name.into(),
            entries: statements.iter().zip(1..).map(entry).collect(),
            left_out: Vec::new(),
        }
    }

    /// Reads the file at `path`, or for `-`, the standard input. With no `form`, the file's
    /// extension decides, or else its content.
    pub fn read(path: &Path, form: Option<InputFormat>) -> Result<Self> {
        let (name, source): (_, Box<dyn Read>) = match path.to_str() {
            Some("-") => ("the standard input".into(), Box::new(io::stdin())),
            _ => (path.display().to_string(), Box::new(File::open(path).map_err(at_path(path))?)),
        };
        let bytes = read_at_most(source, MAX_FILE_BYTES).map_err(at_path(path))?;
        let bytes = bytes.ok_or_else(|| too_large(&name))?;
        let extension = path.extension().unwrap_or_default().to_string_lossy();
        Self::parse(&name, &bytes, form.or(InputFormat::of_extension(&extension)))
    }

    /// Parses the `bytes` of the file `name`. With no `form`, the content decides the format.
    pub fn parse(name: &str, bytes: &[u8], form: Option<InputFormat>) -> Result<Self> {
        let unreadable =
            |reason: &str| Error::Unreadable { file: name.into(), reason: reason.into() };
        if bytes.len() as u64 > MAX_FILE_BYTES {
            return Err(too_large(name));
        }
        let text = encoding_rs::UTF_8.decode(bytes).0.replace("\r\n", "\n").replace('\r', "\n");
        // Some editors pad a text file with NUL or Ctrl-Z, which must not mark it as binary.
        let text = text.trim_end_matches(['\0', '\x1a']);
        if text.contains('\0') || text.starts_with("%PDF") {
            return Err(unreadable(
                "it is binary, not text. Save it as JSON, CSV or Markdown, in UTF-8",
            ));
        }
        let bare = unfenced(text)
            .filter(|bare| form.unwrap_or_else(|| guess_format(bare)) != InputFormat::Markdown);
        let text = bare.unwrap_or(text);
        let notes = match form.unwrap_or_else(|| guess_format(text)) {
            _ if text.trim().is_empty() => Err("it is empty, so it has no statements".into()),
            InputFormat::Json => json::entries(text).map(Notes::from),
            InputFormat::Csv => table::entries(text).map(Notes::from),
            InputFormat::Markdown => Ok(markdown::notes(text)),
            InputFormat::Latex => Ok(latex::notes(text)),
        };
        let Notes { entries, left_out } = notes.map_err(|reason| unreadable(&reason))?;
        let left_out = left_out.into_iter().map(|lines| LeftOut {
            file: name.into(),
            first_line: lines.start,
            last_line: lines.end - 1,
        });
        match entries {
            entries if entries.is_empty() => Err(unreadable(
                "it has no statements. Put each under a key or column `statement`, or in Markdown, \
                 in a list item or paragraph",
            )),
            entries if entries.len() > MAX_STATEMENTS => {
                Err(Error::TooManyStatements(MAX_STATEMENTS))
            }
            entries => Ok(Self { name: name.into(), entries, left_out: left_out.collect() }),
        }
    }

    /// Each entry's statement, or why the entry is skipped.
    pub fn statements(&self) -> impl Iterator<Item = std::result::Result<Statement, Skipped>> {
        self.entries.iter().zip(1..).map(|(row, number): (_, usize)| {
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

fn too_large(name: &str) -> Error {
    let reason = "it is larger than 16 MiB, which is the limit. Split it".into();
    Error::Unreadable { file: name.into(), reason }
}

/// The valid statements of `documents`. `on_skipped` is called with each invalid entry.
pub fn collect_statements(
    documents: impl Iterator<Item = Result<Document>>,
    mut on_skipped: impl FnMut(Skipped),
) -> Result<Vec<Statement>> {
    let mut statements = Vec::new();
    for document in documents {
        statements
            .extend(document?.statements().filter_map(|entry| entry.map_err(&mut on_skipped).ok()));
        if statements.len() > MAX_STATEMENTS {
            return Err(Error::TooManyStatements(MAX_STATEMENTS));
        }
    }
    Ok(statements)
}

/// The content of `text`, if `text` is one fenced code block, as when it is copied from a chat.
/// Line numbers are preserved.
fn unfenced(text: &str) -> Option<&str> {
    let inside = text.trim_end().strip_prefix("```")?.strip_suffix("```")?;
    inside.get(inside.find('\n')?..)
}

fn guess_format(text: &str) -> InputFormat {
    let mut marks = text.chars().filter(|mark| !mark.is_whitespace());
    match (marks.next(), marks.next()) {
        (Some('{'), Some('"' | '}')) | (Some('['), Some('{' | '"' | ']')) => InputFormat::Json,
        _ if table::header(text).is_some_and(|header| header.is_clearly_a_table()) => {
            InputFormat::Csv
        }
        _ if latex::is_latex(text) => InputFormat::Latex,
        _ => InputFormat::Markdown,
    }
}
