//! `interesting suggest`: has a Lean process search for conjectures, and ranks them.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::ValueEnum;
use interesting_base::progress::Progress;
use interesting_base::text::{self, counted};
use interesting_engine::suggest::{Conjecture, Subjects, SuggestRequest, Suggestions};
use interesting_llm::chat::Client;
use interesting_llm::embed;
use interesting_project::Project;
use interesting_research::ground;
use interesting_search::{Help, NearMiss};
use serde_json::json;

use crate::error::Result;
use crate::host::Host;
use crate::options::{Endpoint, Inference, Modules, as_language_model};
use crate::progress::ProgressBar;
use crate::{output, table};

/// How many of the definitions nearest to a topic are looked at. Many of them are no functions.
const NEAREST_DEFINITIONS: usize = 24;

#[derive(clap::Args)]
pub struct Args {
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

/// What the options ask about, and the warnings of the embedder if that is a topic.
fn subjects(
    args: &Args,
    project: &Project,
    progress: &dyn Progress,
) -> Result<(Subjects, Vec<String>)> {
    let Some(text) = &args.topic else {
        let named = (!args.about.is_empty()).then(|| Subjects::Named(args.about.clone()));
        return Ok((named.unwrap_or(Subjects::LastDefinitions), Vec::new()));
    };
    let choice = embed::EmbedderOptions {
        embedder: args.embedder.clone(),
        provider: args.inference.provider,
    };
    let embedder = choice.open(progress)?;
    let nearest =
        ground::definitions_about(project, &embedder, text, NEAREST_DEFINITIONS, progress)?;
    Ok((Subjects::Topic { text: text.clone(), nearest }, embedder.warnings))
}

pub fn run(args: &Args, host: Host, out: &mut impl Write) -> Result<()> {
    let (model, client) = (args.inference.open()?, args.endpoint.client()?);
    let progress = &ProgressBar::new();
    let snapshot = host.open(args.modules.load(), progress)?;
    let model = model.calibrated_on(snapshot.project());
    let (subjects, warnings) = subjects(args, snapshot.project(), progress)?;
    let &Args { seconds, seed, top, .. } = args;
    let language_model = as_language_model(client.as_ref());
    let request =
        SuggestRequest { subjects, seconds, seed, top, language_model, on_report: &|_| () };
    let mut found = snapshot.suggest(&request, &model, progress)?;
    found.warnings.splice(..0, warnings);
    progress.end(&found.warnings);
    client.iter().for_each(|client| output::tell(&format!("asked {client}")));

    if let Format::Json = args.format {
        // Scripts rely on this order. `rank` has the order of the other formats.
        found.conjectures.sort_by(|a, b| b.interestingness.total_cmp(&a.interestingness));
        let mut body = json!(found);
        body["usage"] = json!(client.as_ref().map(Client::usage));
        return output::json(out, body);
    }
    found.definitions.iter().try_for_each(|definition| writeln!(out, "{}\n", definition.text))?;
    match args.format {
        Format::Lean => print_theorems(&found.conjectures, out)?,
        _ => print_table(&found.conjectures, out)?,
    }
    out.flush()?;
    for NearMiss { statement, counterexample, .. } in &found.near_misses {
        let text = format!("near miss: {statement} is false for {counterexample}");
        output::tell(&table::printable(text));
    }
    output::tell(&table::printable(summary(&found)));
    Ok(())
}

fn summary(found: &Suggestions) -> String {
    let Suggestions { conjectures, about, more, dropped, complete, .. } = found;
    let reasons = dropped.iter().map(|tally| format!("{} {}", tally.count, tally.description));
    let reasons = Vec::from_iter(reasons).join(", ");
    format!(
        "{} about {}{}.{}{}",
        counted(conjectures.len(), "conjecture"),
        about.join(", "),
        if *more > 0 { format!("; `--top 0` lists {more} more") } else { String::new() },
        if reasons.is_empty() { reasons } else { format!(" Dropped: {reasons}.") },
        if *complete { "" } else { " The time ran out: `--seconds` allows more." }
    )
}

fn print_table(rows: &[Conjecture], out: &mut impl Write) -> io::Result<()> {
    let cells = |row: &Conjecture| {
        let about = if row.predicted { "≈" } else { "" };
        let score = format!("{about}{}", text::interestingness(row.interestingness));
        let status = match (&row.states, row.help) {
            (Some(name), _) => format!("proves {name}"),
            (None, Help::Needed) => format!("{}, needed", row.status),
            _ => row.status.clone(),
        };
        [score, status, row.statement.clone()]
    };
    table::print(out, ["I (≈ predicted)", "status", "statement"], 1, rows.iter().map(cells))
}

fn print_theorems(rows: &[Conjecture], out: &mut impl Write) -> io::Result<()> {
    let all: indexmap::IndexSet<_> = rows.iter().flat_map(|row| &row.declarations).collect();
    all.iter().try_for_each(|declaration| writeln!(out, "{declaration}\n"))
}
