//! `interesting prove`: proves or checks one statement a line, so that any engine can spread the work.

use std::collections::HashSet;
use std::io::Write;
use std::path::PathBuf;

use interesting_base::text::counted;
use interesting_engine::error::Error::LanguageModel;
use interesting_engine::prove::{ProofStatus, ProveOptions};

use crate::batch::{Answered, Batch, Stream};
use crate::error::Result;
use crate::host::Host;
use crate::options::{Endpoint, Limits, Modules, Trust, as_language_model};
use crate::output;
use crate::progress::ProgressBar;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    modules: Modules,
    /// Read one {"statement": …, "proof": …, "given": […], "id": …} a line from FILE, or from the
    /// standard input for -. A line with a proof is only checked, and one with a "sketch" has its
    /// `sorry`s filled in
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
    #[command(flatten)]
    trust: Trust,
}

/// Prints the answers, and tells whether there was one for every line, and the model never failed.
pub fn run(args: &Args, host: Host, out: &mut impl Write) -> Result<bool> {
    let (client, batch) = (args.endpoint.client()?, Batch::open(&args.batch)?);
    let progress = &ProgressBar::new();
    let snapshot = host.open(args.trust.apply(args.limits.apply(args.modules.load())), progress)?;
    snapshot.workers(progress).warm_up()?;

    let language_model = as_language_model(client.as_ref());
    let options = ProveOptions { seconds: args.seconds, language_model, attempts: args.attempts };
    let (mut proved, mut without_model, mut reported) = (0, 0, HashSet::new());
    let threads = snapshot.limits().processes;
    let stream =
        Stream { label: "Proving", fields: &["statement", "proof", "sketch", "given"], threads };
    let prove = |request| snapshot.prove(&request, options, progress);
    let Answered { lines, failures, .. } =
        batch.answer(stream, progress, out, prove, |answers| {
            for answer in &answers {
                let reasons = match answer {
                    Ok(answer) => answer.model_failures.clone(),
                    Err(LanguageModel(error)) => vec![error.to_string()],
                    Err(_) => Vec::new(),
                };
                for reason in reasons.into_iter().filter(|reason| reported.insert(reason.clone())) {
                    progress.say(&format!("warning: the language model: {reason}"));
                }
            }
            proved += answers.iter().flatten().filter(|a| a.status == ProofStatus::Proved).count();
            without_model += answers.iter().flatten().filter(|answer| answer.model_failed).count();
            Ok(answers)
        })?;
    progress.end(&snapshot.project().warnings);
    client.inspect(|client| output::tell(&format!("asked {client}")));
    let mut summary = format!("proved {proved} of {}", counted(lines, "line"));
    for (count, what) in [(failures, "no answer for"), (without_model, "the model failed on")] {
        if count > 0 {
            summary += &format!("; {what} {count}");
        }
    }
    output::tell(&summary);
    Ok(failures + without_model == 0)
}
