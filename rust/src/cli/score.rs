//! `interesting score`: a ranking, as a table, JSON or CSV.

use std::io::{self, Write};

use serde::{Serialize, Serializer};

use super::args::{self, ListFormat};
use super::output::{self, count, inert, marked};
use super::scoring::{self, Scored, Setting};
use super::table;
use crate::error::Result;
use crate::record::{Marks, Record};
use crate::scores;

const TABLE_ROWS: usize = 30;

pub fn run(args: &args::Score, out: &mut impl Write) -> Result<()> {
    scoring::with(&args.scoring, |mut scored| {
        scores::rank(scored.loaded.library, &mut scored.scores, args.sort);
        if args.reverse {
            scored.scores.reverse();
        }
        let usual = (args.format == ListFormat::Table && !args.all).then_some(TABLE_ROWS);
        scored.scores.truncate(args.top.or(usual).unwrap_or(usize::MAX));
        match args.format {
            ListFormat::Table => Ok(print_table(out, &scored)?),
            ListFormat::Json => {
                output::json(out, Ranking { setting: &scored.setting, theorems: &scored })
            }
            ListFormat::Csv => Ok(print_csv(out, &scored)?),
        }
    })
}

#[derive(Serialize)]
struct Ranking<'a> {
    #[serde(flatten)]
    setting: &'a Setting<'a>,
    #[serde(serialize_with = "records")]
    theorems: &'a Scored<'a>,
}

fn records<S: Serializer>(scored: &Scored, serializer: S) -> std::result::Result<S::Ok, S::Error> {
    serializer.collect_seq(scored.scores.iter().map(|score| scored.record(score)))
}

fn print_table(out: &mut impl Write, scored: &Scored) -> io::Result<()> {
    let headings =
        ["I", "pct", "V", "own", "L", "S", "users", "utility", "theorem", "most of V from"];
    let library = scored.loaded.library;
    let row = |score: &scores::Score| {
        let record = scored.record(score);
        let carrier = score.carrier.map(|(node, carried)| {
            format!("{} ({})", marked(library.name(node), Marks::of(library, node)), count(carried))
        });
        let alias = record.alias_of.map(|original| format!(" (alias of {original})"));
        [
            output::interestingness(record.interestingness),
            output::percentile(record.percentile),
            count(record.proof_lines),
            count(record.own_lines),
            count(record.description_length),
            count(record.statement_length),
            count(record.users),
            count(record.utility),
            marked(record.name, record.marks) + &alias.unwrap_or_default(),
            carrier.unwrap_or_default(),
        ]
    };
    table::print(out, headings, 8, scored.scores.iter().map(row))?;
    let (shown, population) = (scored.scores.len(), scored.setting.describe());
    if shown < scored.population.size() {
        writeln!(out, "\n{} of the {population}. --all lists them all.", count(shown as u64))?;
    } else {
        writeln!(out, "\n{population}.")?;
    }
    writeln!(out, "I = 100 · V / L; pct is the share of these theorems with a lower I.")
}

type Cell = fn(&Record) -> String;

const CSV_COLUMNS: [(&str, Cell); 19] = [
    ("name", |r| inert(r.name)),
    ("module", |r| inert(r.module)),
    ("file", |r| inert(r.file.unwrap_or_default())),
    ("line", |r| r.line.to_string()),
    ("statement_length", |r| r.statement_length.to_string()),
    ("own_lines", |r| r.own_lines.to_string()),
    ("proof_lines", |r| r.proof_lines.to_string()),
    ("description_length", |r| r.description_length.to_string()),
    ("interestingness", |r| r.interestingness.to_string()),
    ("users", |r| r.users.to_string()),
    ("utility", |r| r.utility.to_string()),
    ("percentile", |r| r.percentile.to_string()),
    ("premises", |r| inert(&r.premises.join(" "))),
    ("carrier", |r| inert(r.carrier.map_or("", |carrier| carrier.name))),
    ("alias_of", |r| inert(r.alias_of.unwrap_or_default())),
    ("twin_of", |r| inert(r.twin_of.unwrap_or_default())),
    ("sorry", |r| r.marks.sorry.to_string()),
    ("deprecated", |r| r.marks.deprecated.to_string()),
    ("approximate", |r| r.marks.approximate.to_string()),
];

fn print_csv(out: &mut impl Write, scored: &Scored) -> io::Result<()> {
    let records = scored.scores.iter().map(|score| scored.record(score));
    let rows = records.map(|record| CSV_COLUMNS.map(|(_, cell)| cell(&record)));
    output::csv(out, std::iter::once(CSV_COLUMNS.map(|(name, _)| name.to_owned())).chain(rows))
}
