//! `interesting predict`: one statement, or a batch of them.

use std::io::{self, Write};
use std::path::PathBuf;

use interesting_base::progress::Quiet;
use interesting_base::text::{self, count, counted};
use interesting_engine::found_proof::{ProofScores, QuickOutcome};
use interesting_engine::predict::PredictRequest;
use interesting_predict::{Prediction, predict_all};
use serde::{Deserialize, Serialize};

use crate::batch::{Answered, Batch, Stream};
use crate::error::Result;
use crate::host::Host;
use crate::options::{Format, Inference, Limits, Modules};
use crate::progress::ProgressBar;
use crate::{output, table};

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
    /// Give up on a line of a batch if Lean needs more than N seconds for it
    #[arg(long, value_name = "N", default_value_t = 30, value_parser = clap::value_parser!(u32).range(1..))]
    seconds: u32,
    /// Also look for a proof for N seconds, and show its exact V; 0 does not look
    #[arg(long, value_name = "N", default_value_t = 2, conflicts_with = "batch")]
    prove_seconds: u32,
    #[command(flatten)]
    limits: Limits,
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

/// The answer for one statement.
#[derive(Serialize)]
struct Answer {
    #[serde(flatten)]
    prediction: Prediction,
    proof: Option<ProofScores>,
}

/// Prints the predictions, and tells whether there was one for every statement.
pub fn run(args: &Args, host: Host, out: &mut impl Write) -> Result<bool> {
    let model = args.inference.open()?;
    let batch = args.batch.as_deref().map(Batch::open).transpose()?;
    let progress = &ProgressBar::new();
    let snapshot = host.open(args.limits.apply(args.modules.load()), progress)?;
    let model = model.calibrated_on(snapshot.project());
    let warnings = &snapshot.project().warnings;
    snapshot.project().scope().find_all(&args.given)?;

    if let Some(batch) = batch {
        let prepare = |Line { statement, given }| {
            let given = args.given.iter().cloned().chain(given.into_iter().flatten()).collect();
            snapshot.prepare_prediction(
                &PredictRequest { statement, given },
                args.seconds,
                progress,
            )
        };
        let predict = |inputs| Ok(predict_all(inputs, &model, &Quiet(progress))?);
        let threads = 2 * snapshot.limits().processes;
        let stream = Stream { label: "Predicting", fields: &["statement", "given"], threads };
        let Answered { failures, .. } = batch.answer(stream, progress, out, prepare, predict)?;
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
    let (length, mut proof) = (prediction.description_length, None);
    if args.prove_seconds > 0 && prediction.restates.is_none() {
        match snapshot.prove_quickly(&request, length, args.prove_seconds, progress) {
            Ok(QuickOutcome::Proved(scores)) => proof = Some(scores),
            Ok(QuickOutcome::False(values)) => {
                prediction.warnings.push(format!("the statement is false: {values}"));
            }
            Ok(QuickOutcome::Open) => {}
            Err(error) => prediction.warnings.push(format!("no proof was looked for: {error}")),
        }
    }
    progress.end(&prediction.warnings);
    match args.format {
        Format::Json => output::json(out, Answer { prediction, proof })?,
        Format::Table => {
            proof.iter().try_for_each(|proof| print_proof(proof, out))?;
            print(&prediction, out)?;
        }
    }
    Ok(true)
}

fn print_proof(proof: &ProofScores, out: &mut impl Write) -> io::Result<()> {
    let [lines, own] = [proof.proof_lines, proof.own_lines].map(count);
    let interestingness = text::interestingness(proof.interestingness);
    writeln!(out, "proved: interestingness {interestingness}, V = {lines}, {own} its own")?;
    proof.text.lines().try_for_each(|line| writeln!(out, "  {}", table::printable(line.into())))?;
    writeln!(out)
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
            if prediction.needs_calibration {
                writeln!(
                    out,
                    "not calibrated on this library: run `lake exe interesting calibrate`"
                )?;
            }
        }
    }
    writeln!(out, "L = {}, exact\n", count(prediction.description_length))?;
    let rows = prediction.nearest.iter().map(|near| {
        let similarity = if near.same { "same".into() } else { format!("{:.2}", near.similarity) };
        [count(near.proof_lines), count(near.own_lines), similarity, near.name.clone()]
    });
    table::print(out, ["V", "own", "similarity", "nearest known theorem"], 3, rows)
}
