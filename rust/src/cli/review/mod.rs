//! `interesting review`: what a branch does, in five forms.
//!
//! All but JSON are made from JSON. So a job that must trust nothing can show a saved review, in
//! which a stranger chose only the names and the numbers.

mod github;
mod markdown;
mod sarif;
mod terminal;

use std::io::{Read, Write};
use std::path::Path;

use clap::ValueEnum;
use serde::Deserialize;

use super::args::{self, ReviewFormat};
use super::output::{self, count, counted};
use super::{loading, table};
use crate::error::{Error, Result};
use crate::project::Workspace;
use crate::record::Marks;
use crate::review::{self, Base, Finding, Kind, Review, Reviewed, Status};

/// The largest saved review that is read, in bytes: some 100,000 theorems.
const LARGEST: u64 = 1 << 26;

/// As much of a theorem's record as is shown.
#[derive(Deserialize)]
struct Row {
    name: String,
    file: Option<String>,
    line: u32,
    own_lines: u32,
    proof_lines: u32,
    interestingness: f64,
    percentile: f64,
    users: u32,
    alias_of: Option<String>,
    twin_of: Option<String>,
    #[serde(flatten)]
    marks: Marks,
}

type Shown = Review<Row>;

/// Prints the review, and tells whether it passes the gate.
pub fn run(args: &args::Review, out: &mut impl Write) -> Result<bool> {
    let (json, path) = match (&args.from, &args.base) {
        (Some(path), _) => (read(path)?, path.as_path()),
        (_, base) => (make(base.as_deref().unwrap_or_default(), &args.loading)?, Path::new("-")),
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
        0 => Ok(printed.map(|()| true)?),
        failed => {
            output::tell(&format!("{} failed the gate of --fail-on.", counted(failed, "finding")));
            Ok(false)
        }
    }
}

fn make(reference: &str, args: &args::Loading) -> Result<Vec<u8>> {
    let workspace = Workspace::discover()?;
    let root = workspace.root.as_ref().ok_or(Error::NoProject)?;
    let base = Base::find(root, reference)?;
    loading::with(&workspace, args, |loaded, progress| {
        let review = review::review(loaded, (root, base), args.deprecated, progress)?;
        progress.end(&Vec::from_iter(review.warnings.iter().cloned().map(table::printable)));
        let mut json = Vec::new();
        output::json(&mut json, review).map(|()| json)
    })
}

fn read(path: &Path) -> Result<Vec<u8>> {
    let mut json = Vec::new();
    let file = std::fs::File::open(path).map_err(Error::at(path))?;
    if file.take(LARGEST + 1).read_to_end(&mut json).map_err(Error::at(path))? as u64 > LARGEST {
        return Err(Error::NoReview { path: path.into(), reason: "it is over 64 MiB".into() });
    }
    Ok(json.strip_prefix("\u{feff}".as_bytes()).map(Vec::from).unwrap_or(json))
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

/// The word for `kind` in options and in JSON.
fn word(kind: Kind) -> String {
    kind.to_possible_value().map(|value| value.get_name().to_owned()).unwrap_or_default()
}

/// How loud a finding is: whether it fails the gate, is a likely mistake, or is just worth knowing.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Level {
    Error,
    Warning,
    Note,
}

impl Level {
    fn of(finding: &Finding, fails: impl Fn(&Finding) -> bool) -> Self {
        match finding.kind() {
            _ if fails(finding) => Self::Error,
            Kind::Sorry | Kind::Duplicate | Kind::UnusedPrivate => Self::Warning,
            Kind::ChangedStatement | Kind::Instance => Self::Note,
        }
    }
}

/// The path of `file` in the repository.
fn in_repository(review: &Shown, file: &str) -> String {
    format!("{}{}", review.base.folder, file.replace(std::path::MAIN_SEPARATOR, "/"))
}

fn summary(review: &Shown, code: impl Fn(&str) -> String) -> String {
    let with = |status| review.theorems.iter().filter(|theorem| theorem.status == status).count();
    let Base { reference, commit, .. } = &review.base;
    format!(
        "{} added, {} changed and {} removed since {} ({}). {}.",
        counted(with(Status::Added), "theorem"),
        count(with(Status::Changed) as u64),
        count(review.removed.len() as u64),
        code(reference),
        code(commit.get(..10).unwrap_or(commit)),
        counted(review.findings.len(), "finding")
    )
}

const HEADINGS: [&str; 9] =
    ["I new", "V new", "own", "I", "pct", "V", "users", "status", "theorem"];

/// How many of [`HEADINGS`] are over numbers.
const NUMERIC: usize = 7;

fn legend(review: &Shown) -> String {
    format!(
        "I = 100 · V / L. \"New\" takes the base library as given, and so counts what this branch \
         contributes. pct is the share of the {} with a lower I.",
        counted(review.population.theorems, "theorem")
    )
}

/// The cells under [`HEADINGS`], with `name` for the theorem's name.
fn cells(theorem: &Reviewed<Row>, name: &str, code: impl Fn(&str) -> String) -> [String; 9] {
    let Reviewed { record, given_base, .. } = theorem;
    let status = match theorem.status {
        Status::Added => "added",
        Status::Changed if theorem.statement_changed => "changed statement",
        Status::Changed => "changed proof",
    };
    let relatives = [
        ("duplicate of", &theorem.duplicate_of),
        ("was", &theorem.renamed_from),
        ("alias of", &record.alias_of),
        ("twin of", &record.twin_of),
    ];
    let remarks = relatives
        .into_iter()
        .filter_map(|(relation, other)| Some(format!(" ({relation} {})", code(other.as_ref()?))));
    [
        output::interestingness(given_base.interestingness),
        count(given_base.proof_lines),
        count(record.own_lines),
        output::interestingness(record.interestingness),
        output::percentile(record.percentile),
        count(record.proof_lines),
        count(record.users),
        status.into(),
        output::marked(name, record.marks) + &String::from_iter(remarks),
    ]
}
