//! `interesting review`: what a branch does, in five forms.
//!
//! All but JSON are made from JSON. So a job that must trust nothing can show a saved review, in
//! which a stranger chose only the names and the numbers.

mod github;
mod markdown;
mod sarif;
mod shown;
mod terminal;

use std::io::Write;
use std::path::{Path, PathBuf};

use clap::ValueEnum;
use interesting_base::error::at_path;
use interesting_base::input_file::read_at_most;
use interesting_base::links;
use interesting_base::text::counted;
use interesting_engine::review::{LeanChecks, ReviewRequest};
use interesting_project::Location;
use interesting_project::error::Error::NoProject;
use interesting_project::review::{Base, Finding, Kind};
use serde::Deserialize;

use crate::choices::choice;
use crate::error::{Error, Result};
use crate::host::Host;
use crate::options::Loading;
use crate::progress::ProgressBar;
use crate::{output, table};
use shown::Shown;

/// The largest saved review that is read, in bytes: some 100,000 theorems.
const MAX_SAVED_BYTES: u64 = 1 << 26;

#[derive(clap::Args)]
pub struct Args {
    /// The branch or commit to compare with, at its merge base with HEAD
    #[arg(long, value_name = "REF", required_unless_present = "from")]
    base: Option<String>,
    #[command(flatten)]
    loading: Loading,
    /// Exit with 1 if there is a finding of these kinds, separated by commas
    #[arg(long, value_parser = choice::<Kind>(), value_name = "KINDS", value_delimiter = ',')]
    fail_on: Vec<Kind>,
    /// Start no Lean process, and so find no `false`, `vacuous` or `unused_hypothesis`
    #[arg(long)]
    quick: bool,
    /// The form of the output
    #[arg(long, value_enum, default_value = "table")]
    format: ReviewFormat,
    /// Show a review that was saved with `--format json`; this needs no project
    #[arg(long, value_name = "FILE", conflicts_with_all = ["base", "modules"])]
    from: Option<PathBuf>,
    /// In Markdown, link to the repository's files under this address
    #[arg(long, value_name = "URL", value_parser = links::parse_base)]
    source_url: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum ReviewFormat {
    Table,
    Json,
    Markdown,
    /// Workflow commands that annotate the diff
    Github,
    Sarif,
}

/// Prints the review, and tells whether it passes the gate.
pub fn run(args: &Args, host: Host, out: &mut impl Write) -> Result<bool> {
    let (json, path) = match (&args.from, &args.base) {
        (Some(path), _) => (read(path)?, path.as_path()),
        (_, base) => (make(base.as_deref().unwrap_or_default(), args, host)?, Path::new("-")),
    };
    let review = &parse(&json).map_err(|reason| Error::NoReview {
        path: path.into(),
        reason: table::printable(reason),
    })?;
    let fails = |finding: &Finding| args.fail_on.contains(&finding.kind());
    let printed = match args.format {
        ReviewFormat::Table => terminal::print(out, review),
        ReviewFormat::Json => out.write_all(&json),
        ReviewFormat::Markdown => {
            out.write_all(markdown::render(review, args.source_url.as_deref()).as_bytes())
        }
        ReviewFormat::Github => github::print(out, review, fails),
        ReviewFormat::Sarif => writeln!(out, "{}", sarif::log(review, fails)),
    };
    let printed = printed.and_then(|()| out.flush());
    // A reader that stops early must not open the gate.
    match review.findings.iter().filter(|finding| fails(finding)).count() {
        0 if !review.checked_in_lean && args.fail_on.iter().any(|kind| kind.needs_lean()) => {
            output::tell(
                "The gate of --fail-on failed, since Lean has not checked every theorem of this review.",
            );
            Ok(false)
        }
        0 => Ok(printed.map(|()| true)?),
        failed => {
            output::tell(&format!("{} failed the gate of --fail-on.", counted(failed, "finding")));
            Ok(false)
        }
    }
}

/// The review against `reference`, as JSON.
fn make(
    reference: &str,
    Args { loading, quick, fail_on, .. }: &Args,
    host: Host,
) -> Result<Vec<u8>> {
    // A wrong reference is reported before the project is loaded.
    let environment = Location::of_this_process()?.environment(loading.load().use_cache)?;
    let base = Base::find(&environment.root().ok_or(NoProject)?, reference)?;
    let progress = &ProgressBar::new();
    let lean = match quick {
        true => LeanChecks::Never,
        false if fail_on.iter().any(|kind| kind.needs_lean()) => LeanChecks::Always,
        false => LeanChecks::IfBuilt,
    };
    let snapshot = host.open_at(Location::Environment(environment), loading.load(), progress)?;
    let review =
        snapshot.review(ReviewRequest { base, deprecated: loading.deprecated, lean }, progress)?;
    progress.end(&Vec::from_iter(review.warnings.iter().cloned().map(table::printable)));
    let mut json = Vec::new();
    output::json(&mut json, review).map(|()| json)
}

/// The JSON of a saved review.
fn read(path: &Path) -> Result<Vec<u8>> {
    let json = std::fs::File::open(path).and_then(|file| read_at_most(file, MAX_SAVED_BYTES));
    let too_large = || Error::NoReview { path: path.into(), reason: "it is over 64 MiB".into() };
    // This follows a byte order mark, as that of the UTF-16 which PowerShell writes.
    Ok(encoding_rs::UTF_8
        .decode(&json.map_err(at_path(path))?.ok_or_else(too_large)?)
        .0
        .as_bytes()
        .into())
}

fn parse(json: &[u8]) -> std::result::Result<Shown, String> {
    #[derive(Deserialize)]
    struct Versioned {
        schema: u32,
    }
    match serde_json::from_slice(json).map_err(|error| error.to_string())? {
        Versioned { schema: output::SCHEMA } => {
            serde_json::from_slice(json).map_err(|e| e.to_string())
        }
        Versioned { schema } => Err(format!("it has schema {schema}, not {}", output::SCHEMA)),
    }
}
