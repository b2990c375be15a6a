//! `interesting suggest`: has a Lean process search for conjectures, and ranks them.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use clap::{Args, ValueEnum};
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::model_args::{Inference, Modules};
use super::{loading, output, table};
use crate::error::{Error, Result};
use crate::facts::Role;
use crate::library::Node;
use crate::model::Model;
use crate::predict::Known;
use crate::project::{Extractor, Loaded, Workspace};
use crate::statements::Shelf;
use crate::suggest::{Background, Finding, Suggestion, Unranked, rank};
use crate::watch::Watch;

#[derive(Args)]
pub struct Suggest {
    #[command(flatten)]
    modules: Modules,
    /// A definition or a theorem to suggest conjectures about; may be repeated
    /// [default: the last definitions of the modules]
    #[arg(long, value_name = "NAME")]
    about: Vec<String>,
    /// Stop searching after N seconds
    #[arg(long, value_name = "N", default_value_t = 60, value_parser = clap::value_parser!(u32).range(1..))]
    seconds: u32,
    /// List at most N conjectures; 0 lists all
    #[arg(long, value_name = "N", default_value_t = 30)]
    top: usize,
    /// The seed of the test values
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u32,
    #[command(flatten)]
    inference: Inference,
    /// The form of the output
    #[arg(long, value_enum, default_value = "table")]
    format: Format,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Table,
    Json,
    /// Theorems that compile after importing the modules
    Lean,
}

/// The fields that `docs/suggest.md` lists and the search provides.
#[derive(Serialize, Deserialize)]
struct Text {
    name: String,
    statement: String,
    status: String,
    proof: Option<String>,
    proposer: String,
    tests: u32,
    /// The theorems to insert: its new lemmas, and then itself.
    declarations: Vec<String>,
}

#[derive(Serialize, Deserialize)]
struct Dropped {
    reason: String,
    description: String,
    count: usize,
}

/// What `Interesting.Suggest.Outcome` holds.
#[derive(Deserialize)]
struct Outcome {
    about: Vec<String>,
    findings: Vec<Finding>,
    texts: Vec<Text>,
    dropped: Vec<Dropped>,
    notes: Vec<String>,
    complete: bool,
}

#[derive(Serialize)]
struct Row<'a> {
    #[serde(flatten)]
    text: &'a Text,
    predicted: bool,
    proof_lines: f64,
    description_length: u32,
    interestingness: f64,
}

/// The search takes only the last of a module's definitions, and needs to see no more than these.
const MOST_DEFINITIONS: usize = 200;

fn subjects(loaded: &Loaded, names: &[String]) -> Result<Vec<Node>> {
    if !names.is_empty() {
        return names.iter().map(|name| loaded.scope().subject(name)).collect();
    }
    let library = loaded.library;
    let mut modules = loaded.chosen.clone();
    modules.sort_by_cached_key(|&id| (library.closure(&[id]).len(), library.path(id)));
    let nodes = modules.iter().flat_map(|&module| library.nodes(module));
    let nodes = Vec::from_iter(nodes.filter(|&n| library.declaration(n).role == Role::DEFINITION));
    Ok(nodes[nodes.len().saturating_sub(MOST_DEFINITIONS)..].into())
}

fn search(args: &Suggest, loaded: &Loaded, watch: &dyn Watch) -> Result<Outcome> {
    let request = json!({
        "background": Background::of(loaded.library, &loaded.all, &subjects(loaded, &args.about)?),
        "named": !args.about.is_empty(),
        "seconds": args.seconds,
        "seed": args.seed,
    });
    let bin = loading::bin()?;
    let searcher = Extractor::searcher(&bin, loaded.workspace, watch);
    watch.stage("Importing", 0);
    let start = Vec::from_iter([request.to_string()].into_iter().chain(loaded.targets.roots()));
    searcher.search("start", &start)?;
    watch.stage("Searching (seconds)", args.seconds as usize);
    let (started, mut shown) = (Instant::now(), 0);
    loop {
        let reply = serde_json::from_slice(&searcher.search("poll", &[])?);
        if let Some(outcome) = reply.map_err(|error| Error::Internal(error.to_string()))? {
            return Ok(outcome);
        }
        while Duration::from_secs(shown + 1) < started.elapsed() {
            shown += 1;
            watch.step();
        }
    }
}

pub fn run(args: &Suggest, out: &mut impl Write) -> Result<()> {
    let model = Model::open(args.inference.model.as_deref(), args.inference.provider)?;
    loading::with(&Workspace::discover()?, &args.modules.loading(), |loaded, progress| {
        let Outcome { about, findings, texts, mut dropped, mut notes, complete } =
            search(args, loaded, progress)?;
        progress.stage("Ranking", 0);
        let known = Known::imports(loaded.library, &loaded.all);
        let shelf = Shelf::new(loaded.library, |module| loaded.statements(module));
        let (best, Unranked { known, more }) =
            rank((&loaded.scope(), &known, &shelf), &model, &findings, args.top, progress)?;
        dropped.iter_mut().filter(|d| d.reason == "known").for_each(|d| d.count += known);
        dropped.retain(|dropped| dropped.count > 0);
        notes.extend(model.warnings.iter().chain(&loaded.session.warnings).cloned());
        progress.end(&notes);

        let row = |suggestion: &Suggestion| {
            let &Suggestion { index, predicted, proof_lines, description_length, interestingness } =
                suggestion;
            Row { text: &texts[index], predicted, proof_lines, description_length, interestingness }
        };
        let rows = Vec::from_iter(best.iter().map(row));
        match args.format {
            Format::Json => {
                let body = json!({ "about": about, "conjectures": rows, "more": more,
                    "dropped": dropped, "complete": complete, "warnings": notes });
                return output::json(out, body);
            }
            Format::Table => print_table(&rows, out)?,
            Format::Lean => print_theorems(&rows, out)?,
        }
        out.flush()?;
        let reasons = dropped.iter().map(|d| format!("{} {}", d.count, d.description));
        let reasons = Vec::from_iter(reasons).join(", ");
        output::tell(&table::printable(format!(
            "{} about {}{}.{}{}",
            output::counted(rows.len(), "conjecture"),
            about.join(", "),
            if more > 0 { format!("; `--top 0` lists {more} more") } else { String::new() },
            if reasons.is_empty() { reasons } else { format!(" Dropped: {reasons}.") },
            if complete { "" } else { " The time ran out: `--seconds` allows more." }
        )));
        Ok(())
    })
}

fn print_table(rows: &[Row], out: &mut impl Write) -> io::Result<()> {
    let cells = |row: &Row| {
        let about = if row.predicted { "≈" } else { "" };
        let score = format!("{about}{}", output::interestingness(row.interestingness));
        [score, row.text.status.clone(), row.text.statement.clone()]
    };
    table::print(out, ["I (≈ predicted)", "status", "statement"], 1, rows.iter().map(cells))
}

fn print_theorems(rows: &[Row], out: &mut impl Write) -> io::Result<()> {
    let all: indexmap::IndexSet<_> = rows.iter().flat_map(|row| &row.text.declarations).collect();
    all.iter().try_for_each(|declaration| writeln!(out, "{declaration}\n"))
}
