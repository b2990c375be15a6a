//! `interesting discover`: grows a verified library in a folder.

use std::io::Write;
use std::path::PathBuf;

use clap::builder::RangedU64ValueParser;
use interesting_base::text::{self, counted};
use interesting_project::Modules::NamedWithInit;
use interesting_research::discover::{
    Effort, Folder, Part, Resources, Rule, Run, Settings, Theorem, Theory, discover,
};
use interesting_scoring::module_name;
use serde_json::json;

use crate::choices::choice;
use crate::error::Result;
use crate::host::{Host, Load};
use crate::options::{Endpoint, Format, Limits, Modules};
use crate::progress::ProgressBar;
use crate::{destination, output, table};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    modules: Modules,
    /// The folder of the run. One that is there already goes on
    #[arg(long, short, value_name = "DIR")]
    out: PathBuf,
    /// Go on until N rounds have ended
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
    /// The form of the output
    #[arg(long, value_enum, default_value = "table")]
    format: Format,
}

fn positive() -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(1..=1_000_000)
}

impl Args {
    fn settings(&self) -> Settings {
        let &Self { premises, recent, candidates, promote, rule, seed, .. } = self;
        Settings { about: self.about.clone(), premises, recent, candidates, promote, rule, seed }
    }

    fn effort(&self) -> Effort {
        let &Self { seconds, llm_candidates, attempts, .. } = self;
        Effort { seconds, llm: self.llm.clone(), llm_candidates, attempts }
    }
}

pub fn run(args: &Args, host: Host, out: &mut impl Write) -> Result<()> {
    let (client, progress) = (args.endpoint.client()?, &ProgressBar::new());
    let load = Load { modules: NamedWithInit(args.modules.modules.clone()), ..args.modules.load() };
    let snapshot = &host.open(args.limits.apply(load), progress)?;
    let project = snapshot.project();
    project.scope().subjects(&args.about)?;
    let sources = Vec::from_iter(project.modules.iter().filter_map(|m| m.files.source.as_deref()));
    for file in Folder::files(&args.out) {
        destination::refuse_input("--out", &file, &sources)?;
    }

    let imports = project.targets.roots().iter().map(|path| module_name::display(path)).collect();
    let fresh = Run::new(project.targets.names.clone(), imports, args.settings());
    let (folder, run) = Folder::open(&args.out, fresh, args.overwrite)?;
    if !run.rounds.is_empty() {
        let proved = counted(Theory::of(&run).theorems.len(), "theorem");
        let ended = counted(run.finished().len(), "round");
        progress.say(&format!("going on after {ended}, with {proved}"));
    }
    let warn = &|warning: &str| progress.say(&table::printable(format!("warning: {warning}")));
    let resources =
        Resources { snapshot, effort: &args.effort(), client: client.as_ref(), progress, warn };
    let run =
        discover(resources, folder, run, args.rounds.into(), &|run| progress.say(&summary(run)))?;
    progress.end(&project.warnings);

    print(&run, args.format, out)?;
    out.flush()?;
    client.inspect(|client| output::tell(&format!("asked {client}")));
    let kept = run.rounds.iter().flat_map(|r| &r.candidates).filter(|c| c.fate.is_kept()).count();
    let file = args.out.join("Discovered.lean");
    output::tell(&format!("{} has {}", file.display(), counted(kept, "theorem")));
    Ok(())
}

fn summary(run: &Run) -> String {
    let Some(round) = run.rounds.last() else { return String::new() };
    let proved = round.candidates.iter().filter(|candidate| candidate.proof.is_some()).count();
    let mean = run.means(run.rounds.len() - 1).0.map(text::interestingness);
    format!(
        "round {}: {}, {proved} proved, {} promoted{}",
        run.rounds.len(),
        text::counted(round.candidates.len(), "candidate"),
        round.promoted().count(),
        mean.map(|mean| format!(" with a mean I of {mean}")).unwrap_or_default()
    )
}

fn print(run: &Run, format: Format, out: &mut impl Write) -> Result<()> {
    let theory = Theory::of(run);
    let kept = theory.theorems.iter().filter(|theorem| theorem.candidate.fate.is_kept());
    if let Format::Json = format {
        let row = |theorem: &Theorem| {
            let candidate = theorem.candidate;
            json!({ "name": candidate.name, "round": theorem.place.0 + 1, "statement": candidate.statement,
                "fate": candidate.fate, "cites": theorem.proof.cites,
                "interestingness": candidate.scores.map(|scores| scores.interestingness) })
        };
        return output::json(
            out,
            json!({ "theorems": Vec::from_iter(kept.map(row)), "usage": run.usage }),
        );
    }
    let mut rows = Vec::new();
    for (number, round) in (1..).zip(run.finished()) {
        let mut promoted =
            Vec::from_iter(round.promoted().map(|c| (c.scores.unwrap_or_default(), c)));
        promoted.sort_by(|a, b| b.0.interestingness.total_cmp(&a.0.interestingness));
        rows.extend(promoted.into_iter().map(|(scores, candidate)| {
            let score = text::interestingness(scores.interestingness);
            [
                format!("{number}"),
                score,
                scores.proof_lines.to_string(),
                candidate.statement.clone(),
            ]
        }));
    }
    Ok(table::print(out, ["round", "I", "V", "theorem"], 3, rows.into_iter())?)
}
