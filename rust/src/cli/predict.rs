//! `interesting predict`: one statement, or a batch of them.

use std::io::{self, Write};

use rayon::prelude::*;
use serde::Deserialize;

use super::args::Format;
use super::batch::{Answered, Batch};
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

/// The most bytes in a statement.
const LONGEST_STATEMENT: usize = 100_000;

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
    let batch = args.batch.as_deref().map(Batch::open).transpose()?;
    loading::with(&Workspace::discover()?, &args.modules.loading(), |loaded, progress| {
        let asker = Asker {
            loaded,
            known: Known::imports(loaded.library, &loaded.all),
            shelf: Shelf::new(loaded.library, |module| loaded.statements(module)),
            imports: loaded.targets.roots(),
            given: &args.given,
        };
        args.given.iter().try_for_each(|name| loaded.scope().find(name).map(drop))?;
        if let Some(batch) = batch {
            let Answered { failures, .. } =
                batch.answer(("Predicting", LINES), progress, out, |requests| {
                    forecasts(
                        requests.par_iter().map(|r| asker.ask(r, &Unwatched)).collect(),
                        &model,
                    )
                })?;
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

/// The prediction for each of the `questions`, which the model reads together.
pub fn forecasts<'l>(
    questions: Vec<Result<Question<'l>>>,
    model: &Model,
) -> Result<Vec<Result<Forecast<'l>>>> {
    let cases = Vec::from_iter(questions.iter().flatten().map(|question| &question.case));
    let mut estimates = model.estimate(&cases, &Unwatched)?.into_iter().flatten();
    let forecast = |question: Result<Question<'l>>| {
        Ok(question?.forecast(estimates.next().unwrap_or_default(), model))
    };
    Ok(questions.into_iter().map(forecast).collect())
}
