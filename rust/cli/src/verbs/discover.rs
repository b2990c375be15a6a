//! `interesting discover`: grows a verified library in a folder.

use std::io::Write;
use std::path::PathBuf;

use clap::builder::RangedU64ValueParser;
use interesting_base::text::{self, counted};
use interesting_predict::estimator::Estimator;
use interesting_project::Modules::NamedWithInit;
use interesting_research::discover::{
    Folder, Part, Resources, RoundOptions, Rule, Run, Settings, Status, Theorem, Theory, discover,
    new_run,
};
use serde_json::json;

use crate::choices::choice;
use crate::error::Result;
use crate::host::{Host, Load};
use crate::options::{Endpoint, Format, Inference, Limits, Modules};
use crate::progress::ProgressBar;
use crate::{destination, output, table};

/// The highest value of `--premises`, `--candidates` and `--promote`.
const MAX_COUNT: u64 = 1_000_000;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    modules: Modules,
    /// The folder of the run. One that is there already goes on
    #[arg(long, short, value_name = "DIR")]
    out: PathBuf,
    /// Go on until N rounds have ended, or the theory is exhausted
    #[arg(long, value_name = "N", default_value_t = 6, value_parser = clap::value_parser!(u16).range(1..))]
    rounds: u16,
    /// Replace what is in the folder, unless it is this same run, cut short
    #[arg(long)]
    overwrite: bool,
    /// Start from the theorems about this definition, or from this theorem; may be repeated
    /// [default: all definitions and theorems of the modules]
    #[arg(long, value_name = "NAME")]
    about: Vec<String>,
    /// Put N premises into a context
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = positive())]
    premises: usize,
    /// Take N of those from the last round
    #[arg(long, value_name = "N", default_value_t = 5)]
    recent: usize,
    /// Propose N candidates in a round
    #[arg(long, value_name = "N", default_value_t = 400, value_parser = positive())]
    candidates: usize,
    /// Promote N theorems in a round
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = positive())]
    promote: usize,
    /// Which theorems are promoted
    #[arg(long, value_parser = choice::<Rule>(), default_value = "interestingness", ignore_case = true)]
    rule: Rule,
    /// The seed of the contexts, the test values and the random rule
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u32,
    /// Give the built-in prover N seconds in a round
    #[arg(long, value_name = "N", default_value_t = 120, value_parser = clap::value_parser!(u32).range(1..))]
    seconds: u32,
    /// Invent N definitions in each round after the first
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = clap::value_parser!(u8).range(..=8))]
    definitions: u8,
    /// What a configured language model does
    #[arg(
        long,
        value_parser = choice::<Part>(),
        value_name = "PARTS",
        value_delimiter = ',',
        ignore_case = true,
        default_value = "propose,filter,prove,repair"
    )]
    llm: Vec<Part>,
    /// Have it propose N of the candidates [default: half]
    #[arg(long, value_name = "N")]
    llm_candidates: Option<usize>,
    /// Have it try N times to prove a statement, seeing Lean's errors
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = clap::value_parser!(u32).range(1..))]
    attempts: u32,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    endpoint: Endpoint,
    #[command(flatten)]
    inference: Inference,
    /// The form of the output
    #[arg(long, value_enum, default_value = "table")]
    format: Format,
}

fn positive() -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(1..=MAX_COUNT)
}

impl Args {
    fn settings(&self) -> Settings {
        let &Self { premises, recent, candidates, promote, rule, seed, .. } = self;
        Settings { about: self.about.clone(), premises, recent, candidates, promote, rule, seed }
    }

    fn round_options(&self) -> RoundOptions {
        RoundOptions {
            seconds: self.seconds,
            definitions: self.definitions.into(),
            model_parts: self.llm.clone(),
            model_candidates: self.llm_candidates,
            attempts: self.attempts,
        }
    }
}

pub fn run(args: &Args, host: Host, out: &mut impl Write) -> Result<()> {
    let (client, progress) = (args.endpoint.client()?, &ProgressBar::new());
    let model = args.inference.open()?;
    let load = Load { modules: NamedWithInit(args.modules.modules.clone()), ..args.modules.load() };
    let snapshot = &host.open(args.limits.apply(load), progress)?;
    let project = snapshot.project();
    let estimator = &model.calibrated_on(project);
    let fresh = new_run(project, args.settings())?;
    let sources = Vec::from_iter(project.modules.iter().filter_map(|m| m.files.source.as_deref()));
    for file in Folder::files(&args.out) {
        destination::refuse_input("--out", &file, &sources)?;
    }

    let (folder, run) = Folder::open(&args.out, fresh, args.overwrite)?;
    if !run.rounds.is_empty() {
        let proved = counted(Theory::of(&run).theorems.len(), "theorem");
        let finished = counted(run.finished().len(), "round");
        progress.say(&format!("going on after {finished}, with {proved}"));
    }
    let warn = &|warning: &str| progress.say(&table::printable(format!("warning: {warning}")));
    let options = &args.round_options();
    let resources =
        Resources { snapshot, options, estimator, client: client.as_ref(), progress, warn };
    let on_round = &|run: &Run| progress.say(&last_round_summary(run));
    let run = discover(resources, folder, run, args.rounds.into(), on_round)?;
    progress.end(&[estimator.warnings(), &project.warnings].concat());

    match args.format {
        Format::Json => print_json(&run, out)?,
        Format::Table => print_table(&run, out)?,
    }
    out.flush()?;
    client.inspect(|client| output::tell(&format!("asked {client}")));
    if let Some(last) = run.rounds.last().filter(|last| last.exhausted) {
        let unproved = last.candidates.iter().filter(|c| c.status == Status::Unproved).count();
        output::tell(&format!(
            "the theory is exhausted: round {} found nothing to promote, and left {} unproved. \
             With more `--seconds` or a language model, the run goes on.",
            run.rounds.len(),
            counted(unproved, "candidate")
        ));
    }
    let file = Folder::theorems_file(&args.out);
    output::tell(&format!("{} has {}", file.display(), counted(run.kept_count(), "theorem")));
    Ok(())
}

fn last_round_summary(run: &Run) -> String {
    let Some(round) = run.rounds.last() else { return String::new() };
    let proved = round.proved().count();
    let mean = run.means(run.rounds.len() - 1).round.map(text::interestingness);
    let kept = round.definitions.iter().filter(|d| d.kept).map(|d| d.name.clone());
    let kept = Some(text::list(&Vec::from_iter(kept))).filter(|names| !names.is_empty());
    format!(
        "round {}: {}, {proved} proved, {} promoted{}{}",
        run.rounds.len(),
        counted(round.candidates.len(), "candidate"),
        round.promoted().count(),
        mean.map(|mean| format!(" with a mean I of {mean}")).unwrap_or_default(),
        kept.map(|names| format!("; defined {names}")).unwrap_or_default()
    )
}

fn print_json(run: &Run, out: &mut impl Write) -> Result<()> {
    let entry = |&Theorem { round, candidate, proof, .. }: &Theorem| {
        json!({
            "name": candidate.name, "round": round + 1, "statement": candidate.statement,
            "fate": candidate.status, "cites": proof.cites,
            "interestingness": candidate.scores.map(|scores| scores.interestingness),
        })
    };
    let theorems = Vec::from_iter(Theory::of(run).kept().map(entry));
    let definitions = Vec::from_iter(run.definitions().filter(|definition| definition.kept));
    let exhausted = run.is_exhausted();
    output::json(
        out,
        json!({
            "theorems": theorems, "definitions": definitions, "exhausted": exhausted, "usage": run.usage,
        }),
    )
}

fn print_table(run: &Run, out: &mut impl Write) -> Result<()> {
    let mut rows = Vec::new();
    for (number, round) in (1..).zip(run.finished()) {
        rows.extend(round.ranking().into_iter().map(|candidate| {
            let scores = candidate.scores.unwrap_or_default();
            [
                format!("{number}"),
                text::interestingness(scores.interestingness),
                scores.proof_lines.to_string(),
                candidate.statement.clone(),
            ]
        }));
    }
    Ok(table::print(out, ["round", "I", "V", "theorem"], 3, rows.into_iter())?)
}
