//! The command line. Results go to the standard output, and everything else to the standard error.

mod args;
mod batch;
mod dataset;
mod destination;
mod discover;
mod doctor;
mod evaluate;
mod explain;
mod ground;
mod hardness;
mod judge;
mod loading;
mod model_args;
mod output;
mod predict;
mod progress;
mod prove;
mod report;
mod retrieval;
mod review;
mod reward;
mod score;
mod scoring;
mod suggest;
mod table;

use std::io::{self, BufWriter, Write};

use clap::Parser;

use crate::error::Error;
use args::{Cli, Verb};

/// Runs the command line with `args`, and returns the exit code.
pub fn main<'a>(args: impl Iterator<Item = &'a str>) -> u8 {
    let verb = match Cli::try_parse_from(std::iter::once("interesting").chain(args)) {
        Ok(Cli { verb }) => verb,
        Err(usage) => {
            // There is nowhere left to report a failure to print.
            let _ = usage.print();
            return usage.exit_code() as u8;
        }
    };
    let out = &mut BufWriter::with_capacity(1 << 16, io::stdout().lock());
    let outcome = crate::ffi::guarded(|| {
        let succeeded = match &verb {
            Verb::Score(args) => score::run(args, out).map(|()| true),
            Verb::Explain(args) => explain::run(args, out).map(|()| true),
            Verb::Review(args) => review::run(args, out),
            Verb::Report(args) => report::run(args, out).map(|()| true),
            Verb::Predict(args) => predict::run(args, out),
            Verb::Suggest(args) => suggest::run(args, out).map(|()| true),
            Verb::Discover(args) => discover::run(args, out).map(|()| true),
            Verb::Judge(args) => judge::run(args, out).map(|()| true),
            Verb::Prove(args) => prove::run(args, out),
            Verb::Reward(args) => reward::run(args, out),
            Verb::Hardness(args) => hardness::run(args, out),
            Verb::Ground(args) => ground::run(args, out),
            Verb::Dataset(args) => dataset::run(args, out).map(|()| true),
            Verb::Evaluate(args) => evaluate::run(args, out),
            Verb::Doctor(args) => doctor::run(args, out),
        }?;
        out.flush()?;
        Ok(succeeded)
    });
    match outcome {
        Ok(succeeded) => u8::from(!succeeded),
        // The reader has all that it wants, as `head` does.
        Err(Error::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => 0,
        Err(error) => {
            output::tell(&error.to_string());
            if matches!(error, Error::WouldOverwrite { .. }) { 2 } else { 1 }
        }
    }
}
