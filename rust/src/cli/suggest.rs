//! `interesting suggest`: has a Lean process search for conjectures, and ranks them.

use std::io::{self, Write};

use clap::{Args, ValueEnum};
use serde::Serialize;
use serde_json::json;

use super::model_args::{Endpoint, Inference, Modules};
use super::{loading, output, table};
use crate::chat::Client;
use crate::error::Result;
use crate::facts::Role;
use crate::library::Node;
use crate::model::Model;
use crate::project::{Limits, Loaded, Source, Workers, Workspace};
use crate::suggest::{
    Background, Finding, Plan, Reason, Report, Request, Suggestion, Unranked, assisted, rank,
};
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
    endpoint: Endpoint,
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

/// The fields that `docs/suggest.md` lists.
#[derive(Serialize)]
struct Row<'a> {
    name: &'a str,
    statement: &'a str,
    status: &'a str,
    proof: Option<&'a str>,
    proposer: &'a str,
    tests: u32,
    declarations: &'a [String],
    predicted: bool,
    proof_lines: f64,
    description_length: u32,
    interestingness: f64,
}

impl<'a> Row<'a> {
    fn new(finding: &'a Finding, suggestion: &Suggestion) -> Self {
        let Finding { name, statement, status, proposer, declarations, .. } = finding;
        let &Suggestion { predicted, proof_lines, description_length, interestingness, .. } =
            suggestion;
        let (proof, tests) = (finding.standalone.as_deref(), finding.tests);
        Self {
            name,
            statement,
            status,
            proof,
            proposer,
            tests,
            declarations,
            predicted,
            proof_lines,
            description_length,
            interestingness,
        }
    }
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

fn search(
    args: &Suggest,
    loaded: &Loaded,
    client: Option<&Client>,
    watch: &dyn Watch,
) -> Result<Report> {
    let request = Request {
        background: Background::of(loaded.library, &loaded.all, &subjects(loaded, &args.about)?),
        named: !args.about.is_empty(),
        seconds: args.seconds,
        seed: args.seed,
        tests: None,
        plan: Plan { standalone: true, ..Plan::whole() },
    };
    let (bin, source) = (loading::bin()?, Source::importing(&loaded.targets.roots()));
    let workers = Workers::new((&bin, loaded.workspace), source, Limits::alone(), watch);
    assisted((&workers, client), request, watch)
}

pub fn run(args: &Suggest, out: &mut impl Write) -> Result<()> {
    let model = Model::open(args.inference.model.as_deref(), args.inference.provider)?;
    let client = args.endpoint.client()?;
    loading::with(&Workspace::discover()?, &args.modules.loading(), |loaded, progress| {
        let mut report = search(args, loaded, client.as_ref(), progress)?;
        report.findings.retain(|finding| finding.listed && !finding.guess);
        progress.stage("Ranking", 0);
        let (best, Unranked { known, more }) = loaded.surround(|surroundings| {
            rank(surroundings, &model, &report.findings, args.top, progress)
        })?;
        report.count(Reason::Known, known);
        let Report { about, findings, tallies: mut dropped, mut notes, complete, usage, .. } =
            report;
        dropped.retain(|dropped| dropped.count > 0);
        notes.extend(model.warnings.iter().chain(&loaded.session.warnings).cloned());
        progress.end(&notes);
        usage.inspect(|usage| output::tell(&format!("asked {usage}")));

        let rows = Vec::from_iter(best.iter().map(|best| Row::new(&findings[best.index], best)));
        match args.format {
            Format::Json => {
                let body = json!({ "about": about, "conjectures": rows, "more": more,
                    "dropped": dropped, "complete": complete, "warnings": notes,
                    "usage": client.as_ref().map(Client::usage) });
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
        [score, row.status.into(), row.statement.into()]
    };
    table::print(out, ["I (≈ predicted)", "status", "statement"], 1, rows.iter().map(cells))
}

fn print_theorems(rows: &[Row], out: &mut impl Write) -> io::Result<()> {
    let all: indexmap::IndexSet<_> = rows.iter().flat_map(|row| row.declarations).collect();
    all.iter().try_for_each(|declaration| writeln!(out, "{declaration}\n"))
}
