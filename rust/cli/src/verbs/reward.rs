//! `interesting reward`: rewards for a trainer, which sends one proposal a line.

use std::io::Write;
use std::path::PathBuf;

use interesting_base::text::counted;
use interesting_engine::reward::{RewardOptions, Screened};
use interesting_predict::estimator::Estimator;

use crate::batch::{Answered, Batch, Stream};
use crate::error::Result;
use crate::host::Host;
use crate::options::{Inference, Limits, Modules};
use crate::output;
use crate::progress::ProgressBar;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    modules: Modules,
    /// Read one {"response": … or "statement": …, "given": […], "id": …} a line from FILE, or from
    /// the standard input for -
    #[arg(long, value_name = "FILE", default_value = "-")]
    batch: PathBuf,
    /// Take a statement as invalid if Lean needs more than N seconds for it
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = clap::value_parser!(u32).range(1..))]
    seconds: u32,
    /// Test each statement, and give a false or vacuous one less than any true one
    #[arg(long)]
    test: bool,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    inference: Inference,
}

/// Prints the rewards, and tells whether there was one for every line.
pub fn run(args: &Args, host: Host, out: &mut impl Write) -> Result<bool> {
    let (model, batch) = (args.inference.open()?, Batch::open(&args.batch)?);
    let progress = &ProgressBar::new();
    let snapshot = host.open(args.limits.apply(args.modules.load()), progress)?;
    let model = model.calibrated_on(snapshot.project());
    snapshot.workers(progress).warm_up()?;

    let options = RewardOptions { seconds: args.seconds, tests: args.test };
    // While one thread computes features, another keeps the worker busy.
    let threads = 2 * snapshot.limits().processes;
    let stream =
        Stream { label: "Rewarding", fields: &["response", "statement", "given"], threads };
    let screen = |request| snapshot.screen_proposal(&request, options, progress);
    let reward = |all| Ok(Screened::rewards(all, &model, progress)?);
    let Answered { lines, failures, busy } = batch.answer(stream, progress, out, screen, reward)?;
    progress.end(&[model.warnings(), &snapshot.project().warnings].concat());
    let rewards = lines - failures;
    let mut summary = counted(rewards, "reward");
    if rewards > 0 {
        summary += &format!(", {:.0} a second", rewards as f64 / busy.as_secs_f64());
    }
    if failures > 0 {
        summary += &format!("; none for {}", counted(failures, "line"));
    }
    output::tell(&summary);
    Ok(failures == 0)
}
