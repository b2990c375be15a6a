//! `interesting evaluate`: a model and the baselines, measured on held-out theorems.

use std::io::{self, Write};

use serde::Serialize;

use super::args::Format;
use super::destination::{Destination, FileKind};
use super::model_args::Evaluate;
use super::output::{self, count};
use super::{loading, retrieval, table};
use crate::dataset::{Sampler, Split, Unit};
use crate::error::Result;
use crate::evaluation::metrics::Accuracy;
use crate::evaluation::{AGREEMENT, Baseline, Coverage, Outcome, Sample};
use crate::model::Model;
use crate::project::Workspace;
use crate::report::fill;
use crate::statements::Shelf;

const PAGE: &str = include_str!("../../../web/dist/calibration.html");

#[derive(Serialize)]
struct Engine {
    provider: &'static str,
    rows_per_second: f64,
    /// The largest relative difference from the first engine.
    difference: f64,
}

#[derive(Serialize)]
struct Evaluation<'a> {
    targets: &'a [String],
    split_by: Unit,
    on: Split,
    seed: u64,
    predictors: Vec<Outcome>,
    coverage: Coverage,
    engines: Vec<Engine>,
    warnings: Vec<String>,
}

/// Prints the measures, and tells whether the engines agree.
pub fn run(args: &Evaluate, out: &mut impl Write) -> Result<bool> {
    if let Some(outcome) = retrieval::run(args, out) {
        return outcome.map(|()| true);
    }
    let plot =
        args.plot.as_deref().map(|path| Destination::new("--plot", path, FileKind::Html, &[]));
    let plot = plot.transpose()?;
    let open = |provider| Model::open(args.inference.model.as_deref(), provider);
    let (model, other) = (open(args.inference.provider)?, args.compare.map(open).transpose()?);
    loading::with(&Workspace::discover()?, &args.modules.loading(), |loaded, progress| {
        let (unit, seed) = (args.sampling.split_by, args.sampling.seed);
        let sampler = Sampler { library: loaded.library, seed };
        let shelf = Shelf::new(loaded.library, |module| loaded.statements(module));
        let (targets, most) = (sampler.targets(&loaded.chosen), args.sampling.groups);
        let draw = |split| Sample::draw((sampler, &shelf), &targets, (unit, split), most, progress);

        let sample = draw(args.on)?;
        let first = sample.run(&model, progress)?;
        let second = other.as_ref().map(|other| sample.run(other, progress)).transpose()?;
        let runs = [(&model, &first)].into_iter().chain(other.as_ref().zip(second.as_ref()));
        let engines = Vec::from_iter(runs.map(|(model, run)| Engine {
            provider: model.provider.as_str(),
            rows_per_second: run.rows_per_second,
            difference: run.difference(&first),
        }));
        let (outcome, coverage) = sample.judge(&first);
        let mut predictors = vec![outcome];
        if !args.no_baselines {
            let known = draw(Split::Train)?;
            for baseline in Baseline::ALL {
                predictors.push(sample.against(baseline, &known, progress)?);
            }
        }
        let warnings = [&model.warnings[..], &loaded.session.warnings].concat();
        progress.end(&warnings);

        let agree = engines.iter().all(|engine| engine.difference <= AGREEMENT);
        let (targets, split_by, on) = (&loaded.targets.names, unit, args.on);
        let all =
            Evaluation { targets, split_by, on, seed, predictors, coverage, engines, warnings };
        match args.format {
            Format::Json => output::json(out, &all)?,
            Format::Table => print(&all, out)?,
        }
        if let Some(plot) = &plot {
            plot.write(out, |out| fill(PAGE, &all, out))?;
        }
        if !agree {
            output::tell("the providers disagree by more than 1e-4");
        }
        Ok(agree)
    })
}

fn number(value: f64, decimals: usize) -> String {
    if value.is_finite() { format!("{value:.decimals$}") } else { "-".into() }
}

fn percent(share: f64) -> String {
    number(100.0 * share, 1) + "%"
}

fn print(all: &Evaluation, out: &mut impl Write) -> io::Result<()> {
    type Rows<'a> = (&'a str, fn(&Outcome) -> &Accuracy, f64);
    let Evaluation { predictors, coverage, .. } = all;
    let sets: [Rows; 4] = [
        ("Groups, in the five labelled roles", |o| &o.groups, coverage.groups),
        ("Their three roles about the root", |o| &o.roots, coverage.roots),
        ("Theorems with nothing given", |o| &o.bare, coverage.bare),
        ("The same, away from their files", |o| &o.bare_elsewhere, coverage.bare_elsewhere),
    ];
    for (title, accuracy, covered) in sets {
        let (rows, covered) = (count(accuracy(&predictors[0]).rows as u64), percent(covered));
        writeln!(out, "{title}: {rows} rows, {covered} within the model's 80% interval")?;
        let rows = predictors.iter().map(|outcome| {
            let &Accuracy { mae, median_error, log_r2, spearman, .. } = accuracy(outcome);
            let name = outcome.name.into();
            [number(mae, 1), number(median_error, 1), number(log_r2, 3), number(spearman, 3), name]
        });
        table::print(out, ["MAE", "median", "log R²", "Spearman", "predictor"], 4, rows)?;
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
    let engines = all.engines.iter().map(|engine| {
        let difference = format!("{:.1e}", engine.difference);
        [count(engine.rows_per_second as u64), difference, engine.provider.into()]
    });
    table::print(out, ["rows a second", "difference", "provider"], 2, engines)
}
