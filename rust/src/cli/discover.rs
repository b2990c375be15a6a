//! `interesting discover`: grows a verified library in a folder.

use std::collections::BTreeSet;
use std::io::Write;
use std::path::PathBuf;
use std::sync::Mutex;

use clap::Args;
use serde_json::json;

use super::args::Format;
use super::model_args::{Endpoint, Modules};
use super::{destination, loading, output, table};
use crate::discover::{Discovery, Effort, Folder, Run, Settings, Theorem, Theory};
use crate::error::Result;
use crate::project::{Workspace, name};

#[derive(Args)]
pub struct Discover {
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
    #[command(flatten)]
    settings: Settings,
    #[command(flatten)]
    effort: Effort,
    #[command(flatten)]
    endpoint: Endpoint,
    /// The form of the output
    #[arg(long, value_enum, default_value = "table")]
    format: Format,
}

fn summary(run: &Run) -> String {
    let Some(round) = run.rounds.last() else { return String::new() };
    let proved = round.candidates.iter().filter(|candidate| candidate.proof.is_some()).count();
    let mean = run.means(run.rounds.len() - 1).0.map(output::interestingness);
    format!(
        "round {}: {}, {proved} proved, {} promoted{}",
        run.rounds.len(),
        output::counted(round.candidates.len(), "candidate"),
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
            let score = output::interestingness(scores.interestingness);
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

pub fn run(args: &Discover, out: &mut impl Write) -> Result<()> {
    let (client, bin) = (args.endpoint.client()?, loading::bin()?);
    loading::with_prelude(&Workspace::discover()?, &args.modules.loading(), |loaded, progress| {
        args.settings.about.iter().try_for_each(|name| loaded.scope().subject(name).map(drop))?;
        let sources = loaded.session.modules.iter().filter_map(|m| m.files.source.as_deref());
        let sources = Vec::from_iter(sources);
        for file in Folder::files(&args.out) {
            destination::refuse_input("--out", &file, &sources)?;
        }
        let imports = loaded.targets.roots().iter().map(|path| name::display(path)).collect();
        let fresh = Run::new(loaded.targets.names.clone(), imports, args.settings.clone());
        let (folder, run) = Folder::open(&args.out, fresh, args.overwrite)?;
        if !run.rounds.is_empty() {
            let proved = Theory::of(&run).theorems.len();
            let ended = output::counted(run.finished().len(), "round");
            progress.say(&format!(
                "going on after {ended}, with {}",
                output::counted(proved, "theorem")
            ));
        }
        let said = Mutex::new(BTreeSet::new());
        let warn = |warning: String| {
            if said.lock().is_ok_and(|mut said| said.insert(warning.clone())) {
                progress.say(&table::printable(format!("warning: {warning}")));
            }
        };
        let run = loaded.surround(|surroundings| {
            let (earlier, client, effort) = (run.usage, client.as_ref(), &args.effort);
            let (run, bin, watch, warn) = (Mutex::new(run), &bin, progress, &warn);
            Discovery {
                loaded,
                surroundings,
                bin,
                folder,
                run,
                effort,
                client,
                earlier,
                watch,
                warn,
            }
            .grow(args.rounds.into(), &|run| progress.say(&summary(run)))
        })?;
        progress.end(&loaded.session.warnings);
        print(&run, args.format, out)?;
        out.flush()?;
        client.inspect(|client| output::tell(&format!("asked {client}")));
        let kept =
            run.rounds.iter().flat_map(|r| &r.candidates).filter(|c| c.fate.is_kept()).count();
        let file = args.out.join("Discovered.lean");
        output::tell(&format!("{} has {}", file.display(), output::counted(kept, "theorem")));
        Ok(())
    })
}
