//! `interesting pairs`, an internal verb: writes what `interesting.compose` trains on.

use std::path::PathBuf;

use interesting_research::ground::files;
use interesting_research::ground::pairs::{self, PairsRequest};

use crate::error::Result;
use crate::host::Host;
use crate::options::{Embedding, Modules};
use crate::progress::ProgressBar;
use crate::table::printable;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    modules: Modules,
    /// The folder to write into
    #[arg(long, value_name = "FOLDER")]
    out: PathBuf,
    /// Papers that the modules' docstrings cite, in BibTeX or JSON
    #[arg(long, value_name = "FILE")]
    papers: Option<PathBuf>,
    /// Take the modules that `evaluate --docstrings` measures on, too
    #[arg(long)]
    all_modules: bool,
    #[command(flatten)]
    embedding: Embedding,
}

pub fn run(args: &Args, host: Host) -> Result<()> {
    let files::Papers { papers, problems } =
        args.papers.as_deref().map(files::read).transpose()?.unwrap_or_default();
    let progress = &ProgressBar::new();
    let snapshot = host.open(args.modules.load(), progress)?;
    let (project, embedder) = (snapshot.project(), args.embedding.choice().open(progress)?);
    let request = PairsRequest { papers: &papers, all_modules: args.all_modules };
    pairs::write(&args.out, project, &embedder, &request, progress)?;
    let warnings = [problems, project.current_warnings(), embedder.warnings].concat();
    progress.end(&Vec::from_iter(warnings.into_iter().map(printable)));
    Ok(())
}
