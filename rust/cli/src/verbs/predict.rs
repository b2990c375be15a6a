//! `interesting predict`: one statement, or a batch of them.

use std::io::{self, Write};
use std::path::PathBuf;

use interesting_base::text::{self, count, counted};
use interesting_engine::predict::PredictRequest;
use interesting_predict::Prediction;
use serde::Deserialize;

use crate::batch::{Answered, Batch};
use crate::error::Result;
use crate::host::Host;
use crate::options::{Format, Inference, Modules};
use crate::progress::ProgressBar;
use crate::{output, table};

/// How many lines of a batch are answered at a time.
const CHUNK: usize = 1024;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    modules: Modules,
    /// A proposition, as it could be written after importing the modules
    #[arg(
        long,
        value_name = "TEXT",
        required_unless_present = "batch",
        allow_hyphen_values = true
    )]
    statement: Option<String>,
    /// Read one {"statement": …, "given": […], "id": …} a line from FILE, or from the standard input
    /// for -, and print one line of JSON for each
    #[arg(long, value_name = "FILE", conflicts_with = "statement")]
    batch: Option<PathBuf>,
    /// Take this theorem or definition as known, at no cost; may be repeated
    #[arg(long, value_name = "NAME")]
    given: Vec<String>,
    #[command(flatten)]
    inference: Inference,
    /// The form of the output for one statement
    #[arg(long, value_enum, default_value = "table")]
    format: Format,
}

/// A line of a batch.
#[derive(Deserialize)]
struct Line {
    statement: String,
    given: Option<Vec<String>>,
}

/// Prints the predictions, and tells whether there was one for every statement.
pub fn run(args: &Args, host: Host, out: &mut impl Write) -> Result<bool> {
    let model = args.inference.open()?;
    let batch = args.batch.as_deref().map(Batch::open).transpose()?;
    let progress = &ProgressBar::new();
    let snapshot = host.open(args.modules.load(), progress)?;
    let warnings = &snapshot.project().warnings;
    snapshot.project().scope().find_all(&args.given)?;

    if let Some(batch) = batch {
        let request = |Line { statement, given }: &Line| PredictRequest {
            statement: statement.clone(),
            given: args.given.iter().chain(given.iter().flatten()).cloned().collect(),
        };
        let Answered { failures, .. } =
            batch.answer("Predicting", CHUNK, progress, out, |lines| {
                Ok(snapshot.predict_batch(
                    &Vec::from_iter(lines.iter().map(request)),
                    &model,
                    progress,
                )?)
            })?;
        progress.end(warnings);
        if failures > 0 {
            output::tell(&format!("no prediction for {}", counted(failures, "line")));
        }
        return Ok(failures == 0);
    }
    let statement = args.statement.clone().unwrap_or_default();
    let request = PredictRequest { statement, given: args.given.clone() };
    let mut prediction = snapshot.predict(&request, &model, progress)?;
    prediction.warnings.extend_from_slice(warnings);
    progress.end(&prediction.warnings);
    match args.format {
        Format::Json => output::json(out, prediction)?,
        Format::Table => print(&prediction, out)?,
    }
    Ok(true)
}

fn print(prediction: &Prediction, out: &mut impl Write) -> io::Result<()> {
    let whole = |lines: f64| count(lines.round() as u64);
    let Prediction { proof_lines, low, high, provider, .. } = *prediction;
    writeln!(
        out,
        "predicted interestingness {}",
        text::interestingness(prediction.interestingness)
    )?;
    match &prediction.restates {
        Some(premise) => writeln!(out, "V = 0: it restates {}", table::printable(premise.into()))?,
        None => {
            let [lines, low, high] = [proof_lines, low, high].map(whole);
            writeln!(out, "V ≈ {lines}, predicted on `{provider}`; 80% interval {low} to {high}")?;
        }
    }
    writeln!(out, "L = {}, exact\n", count(prediction.description_length))?;
    let rows = prediction.nearest.iter().map(|near| {
        let similarity = if near.same { "same".into() } else { format!("{:.2}", near.similarity) };
        [count(near.proof_lines), count(near.own_lines), similarity, near.name.clone()]
    });
    table::print(out, ["V", "own", "similarity", "nearest known theorem"], 3, rows)
}
