//! A child process that exchanges lines of JSON, and that a cancelled command need not wait for.

use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{self, Command, Stdio};

use crossbeam_channel::Receiver;
use interesting_base::error::internal;
use interesting_base::progress::Progress;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::error::{Error, Result};
use crate::wait::receive;

/// A running program, which is killed when this is dropped.
pub struct Child {
    path: PathBuf,
    process: process::Child,
    lines: Receiver<String>,
}

impl Child {
    /// Starts the program at `path` with `args`.
    pub fn start(path: &Path, args: &[&str]) -> Result<Self> {
        let mut command = Command::new(path);
        command.args(args).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut process = (command.spawn()).map_err(|error| {
            Error::Program(format!("{} does not start: {error}.", path.display()))
        })?;
        let output = process.stdout.take().ok_or_else(|| internal("a process has no pipe"))?;
        let (sender, lines) = crossbeam_channel::unbounded();
        std::thread::spawn(move || {
            BufReader::new(output).lines().try_for_each(|line| sender.send(line.ok()?).ok())
        });
        Ok(Self { path: path.into(), process, lines })
    }

    /// Sends `message` as one line. If the program has ended, [`Self::receive`] says so.
    pub fn send(&mut self, message: &impl Serialize) -> Result<()> {
        let line = serde_json::to_string(message).map_err(internal)? + "\n";
        let _ = self.process.stdin.as_mut().map(|input| input.write_all(line.as_bytes()));
        Ok(())
    }

    /// Whether the program has not ended.
    pub fn is_running(&mut self) -> bool {
        matches!(self.process.try_wait(), Ok(None))
    }

    /// The program's next line.
    pub fn receive<T: DeserializeOwned>(&mut self, progress: &dyn Progress) -> Result<T> {
        let Some(line) = receive(&self.lines, progress)? else {
            let status = self.process.wait().map_or_else(|e| e.to_string(), |s| s.to_string());
            let path = self.path.display();
            return Err(Error::Program(format!("{path} ended with {status}, and did not answer.")));
        };
        Ok(serde_json::from_str(&line).map_err(internal)?)
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        // It may have ended already.
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
