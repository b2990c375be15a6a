//! `interesting reward`: rewards for a trainer, which sends one proposal a line.

use std::io::Write;
use std::path::PathBuf;
use std::time::Instant;

use interesting_base::text::counted;
use interesting_engine::reward::RewardOptions;
use interesting_predict::estimator::Estimator;

use crate::batch::{Answered, Batch};
use crate::error::Result;
use crate::host::Host;
use crate::options::{Inference, Limits, Modules};
use crate::output;
use crate::progress::ProgressBar;

/// How many lines are answered at a time, at most.
const CHUNK: usize = 256;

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
    snapshot.workers(progress).warm_up()?;

    let (options, mut seconds) = (RewardOptions { seconds: args.seconds, tests: args.test }, 0.0);
    let Answered { lines, failures } =
        batch.answer("Rewarding", CHUNK, progress, out, |requests| {
            let started = Instant::now();
            let rewards = snapshot.reward(requests, &model, options, progress)?;
            seconds += started.elapsed().as_secs_f64();
            Ok(rewards)
        })?;
    progress.end(&[model.warnings(), &snapshot.project().warnings].concat());
    let rewards = lines - failures;
    let mut summary = counted(rewards, "reward");
    if rewards > 0 {
        summary += &format!(", {:.0} a second", rewards as f64 / seconds);
    }
    if failures > 0 {
        summary += &format!("; none for {}", counted(failures, "line"));
    }
    output::tell(&summary);
    Ok(failures == 0)
}
