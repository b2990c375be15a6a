//! `interesting judge`: how new and how good the theorems of some runs are.

use std::io::Write;
use std::path::{Path, PathBuf};

use interesting_base::text;
use interesting_llm::chat::Client;
use interesting_project::Modules::NamedWithInit;
use interesting_research::discover::judge::{JudgeOptions, Judgement, Verdict, judge, read_runs};
use serde_json::json;

use crate::error::Result;
use crate::host::{Host, Load};
use crate::options::{Endpoint, Format, Limits};
use crate::progress::ProgressBar;
use crate::{output, table};

#[derive(clap::Args)]
pub struct Args {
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

const HEADINGS: [&str; 9] = [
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

pub fn run(args: &Args, host: Host, out: &mut impl Write) -> Result<()> {
    let (runs, client) = (read_runs(&args.folders)?, args.endpoint.client()?);
    let (client, progress) = (client.as_ref(), &ProgressBar::new());
    let load = Load::new(NamedWithInit(runs[0].imports.clone()));
    let snapshot = host.open(args.limits.apply(load), progress)?;
    let options = JudgeOptions { client, comparisons: args.comparisons.into(), seed: args.seed };
    let Judgement { verdicts, warning } = judge(&snapshot, &runs, options, progress)?;
    progress.end(&[&snapshot.project().warnings, warning.as_slice()].concat());

    if let Format::Json = args.format {
        let (model, usage) = (client.map(Client::model), client.map(Client::usage));
        return output::json(out, json!({ "runs": verdicts, "model": model, "usage": usage }));
    }
    let rows = args.folders.iter().zip(&verdicts).map(|(folder, verdict)| cells(folder, verdict));
    table::print(out, HEADINGS, 8, rows)?;
    match client {
        Some(client) => writeln!(out, "\n* model-labelled by {client}")?,
        None => writeln!(out, "\n* model-labelled, and no language model was asked")?,
    }
    Ok(())
}

fn rating(mean: Option<f64>) -> String {
    mean.map_or("–".into(), |mean| format!("{mean:.1}"))
}

/// The table's row for one run, in the order of [`HEADINGS`].
fn cells(folder: &Path, verdict: &Verdict) -> [String; 9] {
    [
        verdict.theorems.len().to_string(),
        verdict.mean_interestingness.map_or("–".into(), text::interestingness),
        verdict.stated_count().to_string(),
        verdict.proved_by_tactic_count().to_string(),
        rating(verdict.mean_containment()),
        rating(verdict.mean_quality()),
        rating(verdict.mean_diversity()),
        verdict.model_labelled_wins.map_or("–".into(), |share| format!("{:.0}%", 100.0 * share)),
        folder.display().to_string(),
    ]
}
