//! `interesting report`: one HTML page.

use std::io::Write;
use std::path::PathBuf;

use interesting_base::{links, page};
use interesting_engine::report::Report;

use crate::destination::{Destination, FileKind};
use crate::error::Result;
use crate::host::Host;
use crate::options::Scoring;
use crate::output;
use crate::progress::ProgressBar;

const PAGE: &str = include_str!("../../../../web/dist/report.html");

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    scoring: Scoring,
    /// The file to write, or - for the standard output
    #[arg(long, short, value_name = "FILE", default_value = "interesting.html")]
    out: PathBuf,
    /// Link to the project's files under this address [default: GitHub if it has them, else the disk]
    #[arg(long, value_name = "URL", value_parser = links::parse_base)]
    source_url: Option<String>,
}

pub fn run(args: &Args, host: Host, out: &mut impl Write) -> Result<()> {
    let destination = Destination::new("--out", &args.out, FileKind::Html, &[])?;
    let progress = ProgressBar::new();
    let snapshot = host.open(args.scoring.loading.load(), &progress)?;
    let scored = snapshot.score(&args.scoring.request(), &progress)?;
    let population = scored.basis.describe();
    let report = Report::new(scored, args.source_url.as_deref(), &progress)?;
    progress.end(&snapshot.project().warnings);
    destination.write(out, |out| page::fill(PAGE, &report, out))?;
    if !destination.is_stdout() {
        output::tell(&format!("wrote the {population} to {}", args.out.display()));
    }
    Ok(())
}
