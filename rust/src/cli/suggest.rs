//! `interesting suggest`: has a Lean process search for conjectures, and ranks them.

use std::io::{self, Write};
use std::path::PathBuf;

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
    Background, Contribution, Definition, Finding, Plan, Reason, Report, Request, Suggestion,
    Topic, Unranked, rank, vet,
};
use crate::watch::Watch;
use crate::{embed, ground};

#[derive(Args)]
pub struct Suggest {
    #[command(flatten)]
    modules: Modules,
    /// A definition or a theorem to suggest conjectures about; may be repeated
    /// [default: the last definitions of the modules]
    #[arg(long, value_name = "NAME")]
    about: Vec<String>,
    /// Suggest about the definitions that fit this text, and have a configured language model add more
    #[arg(long, value_name = "TEXT", conflicts_with = "about")]
    topic: Option<String>,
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
    /// A folder with the sentence embedder for `--topic` [default: all-MiniLM-L6-v2, downloaded once]
    #[arg(long, value_name = "FOLDER", requires = "topic")]
    embedder: Option<PathBuf>,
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

/// How many of the definitions nearest to a topic are looked at. Many are no functions.
const NEAREST: usize = 24;

fn search(
    args: &Suggest,
    loaded: &Loaded,
    client: Option<&Client>,
    watch: &dyn Watch,
) -> Result<(Report, Vec<Definition>)> {
    let (bin, source) = (loading::bin()?, Source::importing(&loaded.targets.roots()));
    let start = |source| Workers::new((&bin, loaded.workspace), source, Limits::alone(), watch);
    let mut workers = start(source.clone());
    let mut topic = match &args.topic {
        Some(text) => {
            let (embedder, provider) = (args.embedder.clone(), args.inference.provider);
            let embedder = embed::Choice { embedder, provider }.open(watch)?;
            let nearest = ground::definitions_about(loaded, &embedder, text, NEAREST, watch)?;
            let topic =
                Topic::new((text, args.seed), (loaded, &nearest), (&workers, client), watch)?;
            Topic { notes: [embedder.warnings, topic.notes].concat(), ..topic }
        }
        None => Topic { subjects: subjects(loaded, &args.about)?, ..Topic::default() },
    };
    if !topic.definitions.is_empty() {
        workers = start(source.with(topic.definitions.iter().map(|definition| &*definition.text)));
    }
    let background = Background::of(loaded.library, &loaded.all, &topic.subjects);
    let request = Request {
        background: background.with(topic.functions.iter().map(String::as_str)),
        named: !args.about.is_empty(),
        seconds: args.seconds,
        seed: args.seed,
        tests: None,
        plan: Plan { standalone: true, ..Plan::whole() },
    };
    let contribution = if args.topic.is_some() {
        let functions = Vec::from_iter(request.background.closest(0).into_iter().map(String::from));
        let vetted = topic.statements.iter().map(|text| vet(&workers, &functions, text, args.seed));
        Contribution {
            vetted: vetted.collect::<Result<_>>()?,
            notes: std::mem::take(&mut topic.notes),
        }
    } else {
        Contribution::ask((&workers, client), &request, watch)?
    };
    let mut report = contribution.search((&workers, client), request, watch)?;
    report.findings.retain(|finding| finding.listed && !finding.guess);
    report.findings.iter_mut().for_each(|f| f.new_vocabulary = topic.vocabulary_length(f));
    Ok((report, topic.definitions))
}

pub fn run(args: &Suggest, out: &mut impl Write) -> Result<()> {
    let model = Model::open(args.inference.model.as_deref(), args.inference.provider)?;
    let client = args.endpoint.client()?;
    loading::with(&Workspace::discover()?, &args.modules.loading(), |loaded, progress| {
        let (mut report, definitions) = search(args, loaded, client.as_ref(), progress)?;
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
        if !matches!(args.format, Format::Json) {
            definitions.iter().try_for_each(|definition| writeln!(out, "{}\n", definition.text))?;
        }
        match args.format {
            Format::Json => {
                let body = json!({ "about": about, "conjectures": rows, "more": more,
                    "dropped": dropped, "complete": complete, "warnings": notes, "definitions": definitions,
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
