//! `interesting predict`: one statement, or a batch of them.

use std::fs::File;
use std::io::{self, BufRead, BufReader, IsTerminal, Read, Write};
use std::path::Path;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::args::Format;
use super::model_args::Predict;
use super::output::{self, count};
use super::{loading, table};
use crate::error::{Error, Result};
use crate::library::Library;
use crate::model::Model;
use crate::predict::{Conjecture, Forecast, Known, Question};
use crate::project::{Loaded, Workspace};
use crate::statements::Shelf;
use crate::watch::{Unwatched, Watch};

/// The most bytes in a statement, and in a line of a batch.
const LONGEST_STATEMENT: usize = 100_000;
const LONGEST_LINE: u64 = 1 << 24;

/// How many lines of a batch are answered at a time.
const LINES: usize = 1024;

#[derive(Deserialize)]
struct Request {
    statement: String,
    given: Option<Vec<String>>,
}

struct Asker<'a> {
    loaded: &'a Loaded<'a>,
    known: Known<'a>,
    shelf: Shelf<'a>,
    imports: Vec<String>,
    /// What is given to every statement.
    given: &'a [String],
}

impl<'a> Asker<'a> {
    fn ask(
        &self,
        Request { statement, given }: &Request,
        watch: &dyn Watch,
    ) -> Result<Question<'a>> {
        if statement.len() > LONGEST_STATEMENT {
            let limit = count(LONGEST_STATEMENT as u64);
            return Err(Error::Statement(format!("the statement is longer than {limit} bytes.")));
        }
        let scope = self.loaded.scope();
        let names = self.given.iter().chain(given.iter().flatten());
        let given: Vec<_> = names.map(|name| scope.find(name)).collect::<Result<_>>()?;
        watch.stage("Elaborating", 0);
        let encoded = self.loaded.extractor.conjecture(&self.imports, statement)?;
        let conjecture = Conjecture::decode(&scope, &encoded)?;
        let subject = (&conjecture.target(scope.library, false)?, Conjecture::length(statement));
        Question::new((&self.known, &self.shelf), subject, &given, Library::name, watch)
    }
}

/// Prints the predictions, and tells whether there was one for every statement.
pub fn run(args: &Predict, out: &mut impl Write) -> Result<bool> {
    let model = Model::open(args.inference.model.as_deref(), args.inference.provider)?;
    let batch = args.batch.as_deref().map(open).transpose()?;
    loading::with(&Workspace::discover()?, &args.modules.loading(), |loaded, progress| {
        let asker = Asker {
            loaded,
            known: Known::imports(loaded.library, &loaded.all),
            shelf: Shelf::new(loaded.library, |module| loaded.statements(module)),
            imports: loaded.targets.roots(),
            given: &args.given,
        };
        args.given.iter().try_for_each(|name| loaded.scope().find(name).map(drop))?;
        if let Some(input) = batch {
            progress.stage("Predicting", 0);
            if io::stdout().is_terminal() {
                // The answers show the progress, and the bar would be drawn over them.
                progress.end(&[]);
            }
            let failures = answer_all(&asker, &model, input, out)?;
            progress.end(&loaded.session.warnings);
            if failures > 0 {
                output::tell(&format!("no prediction for {}", output::counted(failures, "line")));
            }
            return Ok(failures == 0);
        }
        let statement = args.statement.clone().unwrap_or_default();
        let question = asker.ask(&Request { statement, given: None }, progress)?;
        let estimate = model.estimate(&[&question.case], progress)?[0][0];
        let mut forecast = question.forecast(estimate, &model);
        forecast.warnings.extend_from_slice(&loaded.session.warnings);
        progress.end(&forecast.warnings);
        match args.format {
            Format::Json => output::json(out, forecast)?,
            Format::Table => print(&forecast, out)?,
        }
        Ok(true)
    })
}

fn print(forecast: &Forecast, out: &mut impl Write) -> io::Result<()> {
    let whole = |lines: f64| count(lines.round() as u64);
    let Forecast { proof_lines, low, high, provider, .. } = *forecast;
    writeln!(
        out,
        "predicted interestingness {}",
        output::interestingness(forecast.interestingness)
    )?;
    match forecast.restates {
        Some(premise) => writeln!(out, "V = 0: it restates {}", table::printable(premise.into()))?,
        None => {
            let [lines, low, high] = [proof_lines, low, high].map(whole);
            writeln!(out, "V ≈ {lines}, predicted on `{provider}`; 80% interval {low} to {high}")?;
        }
    }
    writeln!(out, "L = {}, exact\n", count(forecast.description_length))?;
    let rows = forecast.nearest.iter().map(|near| {
        let likeness = if near.same { "same".into() } else { format!("{:.2}", near.similarity) };
        [count(near.proof_lines), count(near.own_lines), likeness, near.name.into()]
    });
    table::print(out, ["V", "own", "similarity", "nearest known theorem"], 3, rows)
}

fn open(path: &Path) -> Result<Box<dyn BufRead>> {
    if path.as_os_str() == "-" {
        return Ok(Box::new(io::stdin().lock()));
    }
    let mut input = BufReader::new(File::open(path).map_err(Error::at(path))?);
    input.fill_buf().map_err(Error::at(path))?;
    Ok(Box::new(input))
}

/// A line's `id`, and its request.
fn parse(line: &[u8]) -> (Value, Result<Request>) {
    let wrong = |reason: &dyn std::fmt::Display| {
        let expected = r#"Each line must be an object like {"statement": "…"}, in UTF-8."#;
        Error::Statement(format!("{reason}. {expected}"))
    };
    let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line);
    match serde_json::from_slice::<Map<String, Value>>(line.trim_ascii()) {
        Ok(fields) => {
            let fields = fields.into_iter().map(|(key, value)| (key.trim().to_lowercase(), value));
            let fields = Value::from_iter(fields);
            (fields["id"].clone(), serde_json::from_value(fields).map_err(|error| wrong(&error)))
        }
        Err(error) => (Value::Null, Err(wrong(&error))),
    }
}

#[derive(Serialize)]
struct Answer<'l> {
    line: usize,
    id: Value,
    #[serde(flatten)]
    forecast: Option<Forecast<'l>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
}

/// Answers each line that is not blank, and counts those that got an error.
fn answer_all(
    asker: &Asker,
    model: &Model,
    mut input: impl BufRead,
    out: &mut impl Write,
) -> Result<usize> {
    let mut read = |number: usize| {
        let mut line = Vec::new();
        let length = input.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line);
        match length.map_err(Error::at("the batch"))? as u64 {
            LONGEST_LINE => Err(Error::Statement(format!("line {number} is longer than 16 MiB."))),
            length => Ok((length > 0).then_some((number, line))),
        }
    };
    let is_blank = |line: &[u8]| {
        String::from_utf8_lossy(line).trim_start_matches('\u{feff}').trim().is_empty()
    };
    let lines = (1..).map_while(|number| read(number).transpose());
    let mut lines = lines.filter(|line| !line.as_ref().is_ok_and(|line| is_blank(&line.1))).fuse();
    let mut failures = 0;
    loop {
        let chunk: Vec<_> = lines.by_ref().take(LINES).collect::<Result<_>>()?;
        if chunk.is_empty() {
            return Ok(failures);
        }
        let ask = |(number, line): &(usize, Vec<u8>)| {
            let (id, request) = parse(line);
            (*number, id, request.and_then(|request| asker.ask(&request, &Unwatched)))
        };
        let asked: Vec<_> = chunk.par_iter().map(ask).collect();
        let cases = Vec::from_iter(asked.iter().flat_map(|a| &a.2).map(|question| &question.case));
        let mut estimates = model.estimate(&cases, &Unwatched)?.into_iter().flatten();
        for (line, id, question) in asked {
            let error = question.as_ref().err().map(Error::to_string);
            let forecast = question.ok().and_then(|q| Some(q.forecast(estimates.next()?, model)));
            failures += usize::from(error.is_some());
            output::json(out, Answer { line, id, forecast, error })?;
        }
        out.flush()?;
    }
}
