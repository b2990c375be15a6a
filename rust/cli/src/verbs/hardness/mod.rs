//! `interesting hardness`: compares informal conjectures with known ones. It needs no Lake project.

mod views;

use std::io::Write;
use std::path::PathBuf;

use interesting_base::text::counted;
use interesting_research::hardness::input::{
    Document, Entry, InputFormat, LeftOut, Skipped, collect_statements,
};
use interesting_research::hardness::{Reference, Scores};
use serde::Serialize;

use crate::choices::choice;
use crate::destination::{Destination, FileKind};
use crate::error::{Error, Result};
use crate::options::{Embedding, ListFormat};
use crate::output;
use crate::progress::ProgressBar;
use crate::table::printable;

/// How many passages that are in no statement a message lists.
const MAX_PASSAGES_LISTED: usize = 20;

#[derive(clap::Args)]
pub struct Args {
    /// Statements in JSON, JSONL, CSV, Markdown or LaTeX, or - for the standard input [default:
    /// show the reference set]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// A statement in prose or LaTeX; may be repeated
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    statement: Vec<String>,
    /// How each FILE is written [default: by its extension, or else its content]
    #[arg(long, value_parser = choice::<InputFormat>(), value_name = "FORM", ignore_case = true)]
    from: Option<InputFormat>,
    /// Known conjectures of your field, with name, statement and theta1 to theta6 [default: 18
    /// problems about primes]
    #[arg(long, value_name = "FILE")]
    reference: Option<PathBuf>,
    /// Proved results to draw on the map too
    #[arg(long, value_name = "FILE")]
    theorems: Option<PathBuf>,
    /// Write the two-dimensional map to this HTML file
    #[arg(long, value_name = "FILE")]
    map: Option<PathBuf>,
    #[command(flatten)]
    embedding: Embedding,
    /// The form of the output
    #[arg(long, value_enum, default_value = "table")]
    format: ListFormat,
}

#[derive(Serialize)]
struct Output<'a> {
    #[serde(flatten)]
    scores: &'a Scores<'a>,
    /// The path given to `--reference`, or null for the built-in set.
    reference_file: Option<String>,
    skipped: &'a [Skipped],
    left_out: &'a [LeftOut],
}

/// Prints the scores. Returns false if an entry was skipped.
pub fn run(args: &Args, out: &mut impl Write) -> Result<bool> {
    let inputs = args.files.iter().chain(&args.reference).chain(&args.theorems);
    let inputs = Vec::from_iter(inputs.map(PathBuf::as_path));
    let map =
        args.map.as_deref().map(|path| Destination::new("--map", path, FileKind::Html, &inputs));
    let map = map.transpose()?;
    let reference = match &args.reference {
        Some(path) => Reference::new(Document::read(path, None)?),
        None => Reference::primes(),
    }?;
    let typed = Ok(Document::of_texts("--statement", &args.statement));
    let mut left_out = Vec::new();
    let mut read = |path: &PathBuf, form| {
        Document::read(path, form).inspect(|document| report_left_out(document, &mut left_out))
    };
    let files = args.files.iter().map(|path| read(path, args.from));
    let mut skipped = Vec::new();
    let conjectures =
        collect_statements(files.chain([typed]), |entry| report_skipped(entry, &mut skipped))?;
    if conjectures.is_empty() && !skipped.is_empty() {
        return Err(Error::Input("there is no statement to score.".into()));
    }
    let theorems = args.theorems.iter().map(|path| read(path, None));
    let theorems = collect_statements(theorems, |entry| report_skipped(entry, &mut skipped))?;

    let (progress, embedder) = (ProgressBar::new(), args.embedding.choice());
    let (scores, warnings) =
        Scores::of_statements(&reference, &conjectures, &theorems, &embedder, &progress)?;
    progress.end(&warnings);
    let reference_file = args.reference.as_ref().map(|path| path.display().to_string());
    let document =
        Output { scores: &scores, reference_file, skipped: &skipped, left_out: &left_out };
    if let Some(map) = &map {
        let page = include_str!("../../../../../web/dist/hardness.html");
        map.write(out, |out| interesting_base::page::fill(page, &document, out))?;
        if map.is_stdout() {
            return Ok(skipped.is_empty());
        }
        output::tell(&format!("wrote the map to {}", map.path.display()));
    }
    match args.format {
        ListFormat::Table => views::table(out, &scores)?,
        ListFormat::Json => output::json(out, &document)?,
        ListFormat::Csv => views::csv(out, &scores)?,
    }
    if !skipped.is_empty() {
        out.flush()?;
        output::tell(&format!("no score for {}", counted(skipped.len(), "row")));
    }
    Ok(skipped.is_empty())
}

/// Tells the user that `entry` is not scored, and adds it to `skipped`.
fn report_skipped(entry: Skipped, skipped: &mut Vec<Skipped>) {
    let id = entry.id.as_ref().map(|id| format!(" (`{:.80}`)", Entry::value_text(id)));
    let place = printable(format!("{}{}", entry.place, id.unwrap_or_default()));
    output::tell(&format!("skipped {place}: {}.", entry.error));
    skipped.push(entry);
}

/// Tells the user which lines of `document` are in no statement, and adds them to `all`.
fn report_left_out(document: &Document, all: &mut Vec<LeftOut>) {
    let passages = &document.left_out;
    let listed = passages.iter().take(MAX_PASSAGES_LISTED).map(|passage| {
        let LeftOut { first_line, last_line, .. } = passage;
        if first_line == last_line {
            first_line.to_string()
        } else {
            format!("{first_line}–{last_line}")
        }
    });
    if !passages.is_empty() {
        let more = if passages.len() > MAX_PASSAGES_LISTED { ", …" } else { "" };
        output::tell(&format!(
            "{}: these lines are in no statement, and are not scored: {}{more}. To score one, start \
             it with a label such as `Conjecture.`, or in LaTeX put it in a `conjecture` environment.",
            printable(document.name.clone()),
            Vec::from_iter(listed).join(", ")
        ));
    }
    all.extend_from_slice(passages);
}
