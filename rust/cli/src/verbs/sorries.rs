//! `interesting sorries`: tests each theorem whose own proof has `sorry`, and tries to prove it.

use std::io::{self, Write};

use interesting_base::text::counted;
use interesting_engine::sorries::{SorriesRequest, Sorry};
use interesting_search::SorryStatus;
use serde_json::json;

use crate::choices::{Choice, choice};
use crate::error::Result;
use crate::host::Host;
use crate::options::{Format, Limits, Modules};
use crate::progress::ProgressBar;
use crate::{output, table};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    modules: Modules,
    /// Search for each proof for N seconds; 0 only tests
    #[arg(long, value_name = "N", default_value_t = 30)]
    seconds: u32,
    /// The seed of the test values
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u32,
    /// Exit with 1 if a theorem has one of these statuses, separated by commas
    #[arg(long, value_parser = choice::<SorryStatus>(), value_name = "STATUSES", value_delimiter = ',')]
    fail_on: Vec<SorryStatus>,
    #[command(flatten)]
    limits: Limits,
    /// The form of the output
    #[arg(long, value_enum, default_value = "table")]
    format: Format,
}

/// Prints the theorems, and tells whether they pass the gate.
pub fn run(args: &Args, host: Host, out: &mut impl Write) -> Result<bool> {
    let progress = &ProgressBar::new();
    let snapshot = host.open(args.limits.apply(args.modules.load()), progress)?;
    let request = SorriesRequest { seconds: args.seconds, seed: args.seed };
    let theorems = snapshot.sorries(request, &|_| (), progress)?;
    let warnings = &snapshot.project().warnings;
    progress.end(warnings);
    match args.format {
        Format::Json => output::json(out, json!({ "theorems": theorems, "warnings": warnings }))?,
        Format::Table => {
            theorems.iter().try_for_each(|theorem| print(theorem, out))?;
            out.flush()?;
            output::tell(&summary(&theorems));
        }
    }
    Ok(!theorems.iter().any(|theorem| args.fail_on.contains(&theorem.outcome.status)))
}

/// Prints the place, the status and the name on one line, and the detail or the proof under it.
fn print(Sorry { name, file, line, outcome }: &Sorry, out: &mut impl Write) -> io::Result<()> {
    let place = file.as_ref().map_or(String::new(), |file| format!("{file}:{line}: "));
    let status = outcome.status.spelling();
    writeln!(out, "{}", table::printable(format!("{place}{}: {name}", status.get_name())))?;
    let body = outcome.proof.as_ref().unwrap_or(&outcome.detail);
    body.lines().try_for_each(|line| writeln!(out, "  {}", table::printable(line.into())))
}

fn summary(theorems: &[Sorry]) -> String {
    let counts = SorryStatus::ALL.iter().filter_map(|&status| {
        let count = theorems.iter().filter(|theorem| theorem.outcome.status == status).count();
        (count > 0).then(|| format!("{count} {}", status.spelling().get_name()))
    });
    match Vec::from_iter(counts).join(", ") {
        counts if counts.is_empty() => "no theorem has `sorry` in its own proof".into(),
        counts => format!("{} with `sorry`: {counts}", counted(theorems.len(), "theorem")),
    }
}
