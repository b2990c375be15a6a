//! The command line. Each verb turns its options into a request, and prints the answer. Results go
//! to the standard output, and everything else to the standard error.

mod batch;
mod choices;
mod command;
mod destination;
mod error;
mod host;
mod options;
mod output;
mod progress;
mod table;
mod verbs;

use std::io::{self, BufWriter, Write};

use clap::Parser;
use interesting_base::error::catch_panic;
pub use interesting_inference::onnx::release_environment;
use interesting_project::programs::LeanSources;

use command::Command;
use error::Error;
use host::Host;

/// Runs the command line with `args`, and returns the exit code. `sources` are those of this
/// package's Lean programs, for a project whose Lean differs from the installed programs'.
// Were this generic, each crate that calls it would compile all the verbs again.
pub fn main(args: &[&str], sources: LeanSources) -> u8 {
    let command = match Command::try_parse_from(["interesting"].iter().chain(args)) {
        Ok(command) => command,
        Err(usage) => {
            // There is nowhere left to report a failure to print.
            let _ = usage.print();
            return usage.exit_code() as u8;
        }
    };
    let out = &mut BufWriter::with_capacity(1 << 16, io::stdout());
    let outcome = catch_panic(|| {
        let succeeded = command.run(Host { sources }, out)?;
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
