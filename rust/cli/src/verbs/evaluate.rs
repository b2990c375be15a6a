//! `interesting evaluate`: a model and the baselines, measured on held-out theorems.

use std::io::{self, Write};
use std::path::PathBuf;

use interesting_base::page;
use interesting_base::text::count;
use interesting_inference::model::Model;
use interesting_predict::estimator::Provider;
use interesting_research::dataset::Split;
use interesting_research::evaluation::metrics::Accuracy;
use interesting_research::evaluation::{
    Coverage, Evaluation, EvaluationRequest, FirstLaws, PredictorScores,
};

use super::retrieval::{self, Retrieval};
use crate::choices::choice;
use crate::destination::{Destination, FileKind};
use crate::error::Result;
use crate::host::Host;
use crate::options::{Format, Inference, Modules, Sampling};
use crate::progress::ProgressBar;
use crate::{output, table};

const PAGE: &str = include_str!("../../../../web/dist/calibration.html");

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    modules: Modules,
    #[command(flatten)]
    sampling: Sampling,
    /// The part of the split to measure on
    #[arg(long, value_parser = choice::<Split>(), value_name = "PART", default_value = "test")]
    on: Split,
    #[command(flatten)]
    inference: Inference,
    /// Fit no baselines, which take most of the time
    #[arg(long)]
    no_baselines: bool,
    /// Also calibrate the model on the training part, as `calibrate` would, and measure that
    #[arg(long)]
    calibrated: bool,
    /// Measure every theorem as the first law about its file's definitions, with nothing held out
    #[arg(long, conflicts_with_all = ["calibrated", "compare", "plot", "on", "docstrings", "pool"])]
    first_laws: bool,
    /// Run this provider too, and exit with 1 unless the two agree to 1e-4
    #[arg(long, value_parser = choice::<Provider>(), value_name = "PROVIDER", ignore_case = true)]
    compare: Option<Provider>,
    /// Write the calibration plot to this HTML file
    #[arg(long, value_name = "FILE")]
    plot: Option<PathBuf>,
    /// The form of the output
    #[arg(long, value_enum, default_value = "table")]
    format: Format,
    #[command(flatten)]
    retrieval: Retrieval,
}

/// Prints the measures. Returns whether the providers agree.
pub fn run(args: &Args, host: Host, out: &mut impl Write) -> Result<bool> {
    let (&Sampling { split_by, seed, groups: max_groups }, format) = (&args.sampling, args.format);
    let shared = retrieval::Shared {
        host,
        modules: &args.modules,
        provider: args.inference.provider,
        seed,
        format,
    };
    if let Some(outcome) = args.retrieval.run(shared, out) {
        return outcome.map(|()| true);
    }
    let plot =
        args.plot.as_deref().map(|path| Destination::new("--plot", path, FileKind::Html, &[]));
    let plot = plot.transpose()?;
    let model = &args.inference.open()?;
    let compared =
        args.compare.map(|provider| Model::open(args.inference.model.as_deref(), provider));
    let compared = compared.transpose()?;
    let progress = &ProgressBar::new();
    let snapshot = host.open(args.modules.load(), progress)?;

    if args.first_laws {
        let laws = FirstLaws::new(snapshot.project(), model, progress)?;
        progress.end(&laws.warnings);
        match format {
            Format::Json => output::json(out, &laws)?,
            Format::Table => print_first_laws(&laws, out)?,
        }
        return Ok(true);
    }
    let calibrates = args.calibrated;
    let (compared, baselines, on) = (compared.as_ref(), !args.no_baselines, args.on);
    let request = EvaluationRequest {
        model,
        compared,
        baselines,
        calibrates,
        split_by,
        on,
        seed,
        max_groups,
    };
    let evaluation = Evaluation::new(snapshot.project(), &request, progress)?;
    progress.end(&evaluation.warnings);
    match format {
        Format::Json => output::json(out, &evaluation)?,
        Format::Table => print(&evaluation, out)?,
    }
    if let Some(plot) = plot {
        plot.write(out, |out| page::fill(PAGE, &evaluation, out))?;
    }
    if !evaluation.providers_agree() {
        output::tell("the providers disagree by more than 1e-4");
    }
    Ok(evaluation.providers_agree())
}

fn number(value: f64, decimals: usize) -> String {
    if value.is_finite() { format!("{value:.decimals$}") } else { "-".into() }
}

fn percent(share: f64) -> String {
    number(100.0 * share, 1) + "%"
}

/// The cells for `accuracy`, and for the `coverage` of an interval.
fn measures(accuracy: &Accuracy, coverage: Option<f64>, name: &str) -> [String; 6] {
    let &Accuracy { mae, median_error, log_r2, spearman, .. } = accuracy;
    let [mae, median_error] = [mae, median_error].map(|error| number(error, 1));
    let coverage = coverage.map_or("-".into(), percent);
    [mae, median_error, number(log_r2, 3), number(spearman, 3), coverage, name.into()]
}

const MEASURES: [&str; 6] = ["MAE", "median", "log R²", "Spearman", "in 80% interval", "predictor"];

fn print_first_laws(laws: &FirstLaws, out: &mut impl Write) -> io::Result<()> {
    let (rows, new) = (laws.predictors[0].bare.rows, laws.about_new_programs);
    let [rows, new] = [rows, new].map(|number| count(number as u64));
    writeln!(out, "First laws, with nothing given: {rows} rows, {new} about a new program")?;
    let rows = laws.predictors.iter().map(|one| measures(&one.bare, one.coverage, one.name));
    table::print(out, MEASURES, 5, rows)
}

fn print(evaluation: &Evaluation, out: &mut impl Write) -> io::Result<()> {
    /// A set of rows: its title, a predictor's accuracy on it, and the coverage of its interval.
    type RowSet<'a> = (&'a str, fn(&PredictorScores) -> &Accuracy, fn(Coverage) -> f64);
    let predictors = &evaluation.predictors;
    let sets: [RowSet; 4] = [
        ("Groups, in the five labelled roles", |o| &o.groups, |c| c.groups),
        ("Their three roles about the root", |o| &o.roots, |c| c.roots),
        ("Theorems with nothing given", |o| &o.bare, |c| c.bare),
        ("The same, away from their files", |o| &o.bare_elsewhere, |c| c.bare_elsewhere),
    ];
    for (title, accuracy, covered) in sets {
        writeln!(out, "{title}: {} rows", count(accuracy(&predictors[0]).rows as u64))?;
        let row = |one| measures(accuracy(one), one.coverage.map(covered), one.name);
        table::print(out, MEASURES, 5, predictors.iter().map(row))?;
        writeln!(out)?;
    }
    writeln!(out, "How often a law is broken")?;
    let laws = predictors.iter().map(|outcome| {
        [
            percent(outcome.monotonicity_broken),
            percent(outcome.composition_broken),
            outcome.name.into(),
        ]
    });
    table::print(out, ["monotonicity", "composition", "predictor"], 2, laws)?;
    writeln!(out)?;
    let providers = evaluation.providers.iter().map(|run| {
        let difference = format!("{:.1e}", run.difference);
        [count(run.rows_per_second as u64), difference, run.provider.into()]
    });
    table::print(out, ["rows a second", "difference", "provider"], 2, providers)
}
