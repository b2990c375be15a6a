//! `interesting score`: a ranking, as a table, JSON or CSV.

use std::io::{self, Write};

use interesting_base::text::{self, count};
use interesting_engine::score::{Basis, Scores};
use interesting_scoring::record::{Marks, Record};
use interesting_scoring::scores::{self, Column};
use serde::{Serialize, Serializer};

use crate::choices::choice;
use crate::error::Result;
use crate::host::Host;
use crate::options::{ListFormat, Scoring};
use crate::output::{self, marked, spreadsheet_safe};
use crate::progress::ProgressBar;
use crate::table;

/// How many theorems a table lists by default.
const TABLE_ROWS: usize = 30;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    scoring: Scoring,
    /// List only the first N [default: 30 in a table, all in JSON and CSV]
    #[arg(long, value_name = "N", conflicts_with = "all")]
    top: Option<usize>,
    /// List every theorem
    #[arg(long)]
    all: bool,
    /// The column to sort by: numbers from high to low, text from A to Z
    #[arg(
        long,
        value_parser = choice::<Column>(),
        value_name = "COLUMN",
        default_value = "interestingness",
        ignore_case = true
    )]
    sort: Column,
    /// Turn the order around
    #[arg(long)]
    reverse: bool,
    /// The form of the output
    #[arg(long, value_enum, default_value = "table")]
    format: ListFormat,
}

pub fn run(args: &Args, host: Host, out: &mut impl Write) -> Result<()> {
    let progress = &ProgressBar::new();
    let snapshot = host.open(args.scoring.loading.load(), progress)?;
    let default = (args.format == ListFormat::Table && !args.all).then_some(TABLE_ROWS);
    let rows = args.top.or(default).unwrap_or(usize::MAX);
    let is_by_i = args.sort == Column::Interestingness && !args.reverse;
    let needed = if is_by_i { rows } else { usize::MAX };
    let mut scored = snapshot.score_highest(&args.scoring.request(), needed, progress)?;
    progress.end(&snapshot.project().warnings);
    scored.keep_first(args.sort, args.reverse, rows);
    match args.format {
        ListFormat::Table => Ok(print_table(out, &scored)?),
        ListFormat::Json => output::json(out, Ranking { basis: &scored.basis, theorems: &scored }),
        ListFormat::Csv => Ok(print_csv(out, &scored)?),
    }
}

#[derive(Serialize)]
struct Ranking<'a> {
    #[serde(flatten)]
    basis: &'a Basis,
    #[serde(serialize_with = "records")]
    theorems: &'a Scores<'a>,
}

/// Serializes the records one at a time, so that they are never all in memory.
fn records<S: Serializer>(scored: &Scores, serializer: S) -> std::result::Result<S::Ok, S::Error> {
    serializer.collect_seq(scored.records())
}

fn print_table(out: &mut impl Write, scored: &Scores) -> io::Result<()> {
    let headings =
        ["I", "pct", "V", "own", "L", "S", "users", "utility", "sig", "theorem", "most of V from"];
    let library = scored.project.library();
    let row = |score: &scores::Score| {
        let record = scored.record(score);
        let carrier = score.carrier.map(|(node, carried)| {
            format!("{} ({})", marked(library.name(node), Marks::of(library, node)), count(carried))
        });
        let alias = record.alias_of.map(|original| format!(" (alias of {original})"));
        [
            text::interestingness(record.interestingness),
            text::percentile(record.percentile),
            count(record.proof_lines),
            count(record.own_lines),
            count(record.description_length),
            count(record.statement_length),
            count(record.users),
            count(record.utility),
            text::interestingness(record.significance),
            marked(record.name, record.marks) + &alias.unwrap_or_default(),
            carrier.unwrap_or_default(),
        ]
    };
    table::print(out, headings, 9, scored.theorems.iter().map(row))?;
    let (shown, population) = (scored.theorems.len(), scored.basis.describe());
    if shown < scored.population.size() {
        writeln!(out, "\n{} of the {population}. --all lists them all.", count(shown as u64))?;
    } else {
        writeln!(out, "\n{population}.")?;
    }
    writeln!(
        out,
        "I = 100 · V / L; pct is the share of these theorems with a lower I; sig is significance."
    )
}

type Cell = fn(&Record) -> String;

const CSV_COLUMNS: [(&str, Cell); 20] = [
    ("name", |r| spreadsheet_safe(r.name)),
    ("module", |r| spreadsheet_safe(&r.module)),
    ("file", |r| spreadsheet_safe(r.file.as_deref().unwrap_or_default())),
    ("line", |r| r.line.to_string()),
    ("statement_length", |r| r.statement_length.to_string()),
    ("own_lines", |r| r.own_lines.to_string()),
    ("proof_lines", |r| r.proof_lines.to_string()),
    ("description_length", |r| r.description_length.to_string()),
    ("interestingness", |r| r.interestingness.to_string()),
    ("users", |r| r.users.to_string()),
    ("utility", |r| r.utility.to_string()),
    ("percentile", |r| r.percentile.to_string()),
    ("premises", |r| spreadsheet_safe(&r.premises.join(" "))),
    ("carrier", |r| spreadsheet_safe(r.carrier.map_or("", |carrier| carrier.name))),
    ("alias_of", |r| spreadsheet_safe(r.alias_of.unwrap_or_default())),
    ("twin_of", |r| spreadsheet_safe(r.twin_of.unwrap_or_default())),
    ("sorry", |r| r.marks.sorry.to_string()),
    ("deprecated", |r| r.marks.deprecated.to_string()),
    ("approximate", |r| r.marks.approximate.to_string()),
    ("significance", |r| r.significance.to_string()),
];

fn print_csv(out: &mut impl Write, scored: &Scores) -> io::Result<()> {
    let rows = scored.records().map(|record| CSV_COLUMNS.map(|(_, cell)| cell(&record)));
    output::csv(out, std::iter::once(CSV_COLUMNS.map(|(name, _)| name.to_owned())).chain(rows))
}
