//! `interesting judge`: how new and how good the theorems of some runs are.

use std::io::Write;
use std::path::PathBuf;
use std::sync::OnceLock;

use clap::Args;
use serde_json::json;

use super::args::{Format, Loading};
use super::model_args::Endpoint;
use super::{loading, output, table};
use crate::chat::Client;
use crate::discover::judge::{Judge, Verdict};
use crate::discover::{Run, Theory};
use crate::error::{Error, Result};
use crate::facts::Premises;
use crate::project::{Limits, Source, Workers, Workspace};
use crate::statistics;

#[derive(Args)]
pub struct Runs {
    /// The folders of runs on the same modules
    #[arg(value_name = "DIR", required = true)]
    folders: Vec<PathBuf>,
    /// Have a configured language model rank N groups, each with one theorem from every run
    #[arg(long, value_name = "N", default_value_t = 100)]
    comparisons: u16,
    /// The seed of those groups and of the order of statements
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    endpoint: Endpoint,
    #[command(flatten)]
    limits: Limits,
    /// The form of the output
    #[arg(long, value_enum, default_value = "table")]
    format: Format,
}

fn read(folders: &[PathBuf]) -> Result<Vec<Run>> {
    let mut runs: Vec<Run> = Vec::new();
    for folder in folders {
        let refusal = |reason: &str| Error::Run { folder: folder.clone(), reason: reason.into() };
        let run = Run::read(folder)?.ok_or_else(|| refusal("there is no run.json here."))?;
        if runs.first().is_some_and(|first| first.imports != run.imports) {
            return Err(refusal("this run is on other modules than the first. Judge it apart."));
        }
        runs.push(run);
    }
    Ok(runs)
}

fn mean(scores: impl Iterator<Item = u8>) -> String {
    let mean = statistics::defined(statistics::mean(scores.map(f64::from)));
    mean.map_or("–".into(), |mean| format!("{mean:.1}"))
}

fn cells((folder, verdict): (&PathBuf, &Verdict)) -> [String; 9] {
    let Verdict { theorems, cohorts, .. } = verdict;
    let count = |score| theorems.iter().filter(|t| t.searched == Some(score)).count().to_string();
    [
        theorems.len().to_string(),
        verdict.mean_interestingness.map_or("–".into(), output::interestingness),
        count(5),
        count(4),
        mean(theorems.iter().filter_map(|theorem| theorem.model_labelled)),
        mean(cohorts.iter().map(|cohort| cohort.model_labelled_quality)),
        mean(cohorts.iter().map(|cohort| cohort.model_labelled_diversity)),
        verdict.model_labelled_wins.map_or("–".into(), |share| format!("{:.0}%", 100.0 * share)),
        folder.display().to_string(),
    ]
}

pub fn run(args: &Runs, out: &mut impl Write) -> Result<()> {
    let (runs, client, bin) = (read(&args.folders)?, args.endpoint.client()?, loading::bin()?);
    let empty = Run::new(Vec::new(), runs[0].imports.clone(), runs[0].settings.clone());
    let modules = empty.imports.clone();
    let modules =
        Loading { modules, premises: Premises::Cited, deprecated: false, no_cache: false };
    loading::with_prelude(&Workspace::discover()?, &modules, |loaded, watch| {
        let source = Source::new(Theory::of(&empty).file());
        let workers = &Workers::new((&bin, loaded.workspace), source, args.limits, watch);
        let (client, random) = (client.as_ref(), &mut fastrand::Rng::with_seed(args.seed));
        let threads = args.limits.jobs().max(client.map_or(0, Client::parallel));
        let spent = &OnceLock::new();
        let verdicts = loaded.surround(|surroundings| -> Result<_> {
            let judge = Judge { surroundings, workers, client, threads, spent, watch };
            let wins = judge.wins(&runs, args.comparisons.into(), random)?;
            let verdict = |(run, model_labelled_wins)| {
                Ok(Verdict { model_labelled_wins, ..judge.verdict(run, random)? })
            };
            runs.iter().zip(wins).map(verdict).collect::<Result<Vec<_>>>()
        })?;
        watch.end(&Vec::from_iter(loaded.session.warnings.iter().chain(spent.get()).cloned()));
        if let Format::Json = args.format {
            let (model, usage) = (client.map(Client::model), client.map(Client::usage));
            return output::json(out, json!({ "runs": verdicts, "model": model, "usage": usage }));
        }
        let headings = [
            "promoted",
            "mean I",
            "duplicates",
            "found",
            "containment*",
            "quality*",
            "diversity*",
            "wins*",
            "run",
        ];
        table::print(out, headings, 8, args.folders.iter().zip(&verdicts).map(cells))?;
        Ok(match client {
            Some(client) => {
                writeln!(out, "\n* model-labelled by {client}")
            }
            None => writeln!(out, "\n* model-labelled, and no language model was asked"),
        }?)
    })
}
