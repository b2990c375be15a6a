//! `interesting prove`: proves or checks one statement a line, so that any engine can spread the work.

use std::io::Write;
use std::path::PathBuf;

use interesting_base::parallel::in_parallel;
use interesting_base::text::counted;
use interesting_engine::prove::ProveOptions;

use crate::batch::{Answered, Batch};
use crate::error::Result;
use crate::host::Host;
use crate::options::{Endpoint, Limits, Modules, as_language_model};
use crate::output;
use crate::progress::ProgressBar;

/// How many lines are taken at a time, for each worker.
const LINES_PER_WORKER: usize = 4;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    modules: Modules,
    /// Read one {"statement": …, "proof": …, "given": […], "id": …} a line from FILE, or from the
    /// standard input for -. A line with a proof is only checked
    #[arg(long, value_name = "FILE", default_value = "-")]
    batch: PathBuf,
    /// Allow N seconds to search for a proof, and as many to check one
    #[arg(long, value_name = "N", default_value_t = 30, value_parser = clap::value_parser!(u32).range(1..))]
    seconds: u32,
    /// Have a configured language model try N times after that, seeing Lean's errors
    #[arg(long, value_name = "N", default_value_t = 3)]
    attempts: u32,
    #[command(flatten)]
    endpoint: Endpoint,
    #[command(flatten)]
    limits: Limits,
}

/// Prints the answers, and tells whether there was one for every line.
pub fn run(args: &Args, host: Host, out: &mut impl Write) -> Result<bool> {
    let (client, batch) = (args.endpoint.client()?, Batch::open(&args.batch)?);
    let progress = &ProgressBar::new();
    let snapshot = host.open(args.limits.apply(args.modules.load()), progress)?;
    snapshot.workers(progress).warm_up()?;

    let language_model = as_language_model(client.as_ref());
    let options = ProveOptions { seconds: args.seconds, language_model, attempts: args.attempts };
    let (jobs, mut proved) = (snapshot.limits().processes, 0);
    let Answered { lines, failures } =
        batch.answer("Proving", LINES_PER_WORKER * jobs, progress, out, |requests| {
            let prove = |request: &_| Result::Ok(snapshot.prove(request, options, progress));
            let answers = in_parallel(jobs, requests, prove)?;
            proved += answers.iter().flatten().filter(|answer| answer.proof.is_some()).count();
            Ok(answers)
        })?;
    progress.end(&snapshot.project().warnings);
    client.inspect(|client| output::tell(&format!("asked {client}")));
    let rest = if failures > 0 { format!("; no answer for {failures}") } else { String::new() };
    output::tell(&format!("proved {proved} of {}{rest}", counted(lines, "line")));
    Ok(failures == 0)
}
