//! The workers' jobs on a file that an agent is writing.

use serde::Deserialize;
use serde_json::json;

use crate::checks::Verdict;
use crate::error::Result;
use crate::steps::{Filled, effort};
use crate::workers::Workers;

/// For how many seconds a file is read, or one of its commands is elaborated and tested.
const READ_SECONDS: u32 = 300;

/// A command that has `sorry`.
#[derive(Deserialize)]
pub struct UnfinishedCommand {
    /// The name that it declares, as it is written.
    pub name: String,
    /// The line of its keyword, counted from 1.
    pub line: u32,
    /// Where it starts, in bytes.
    pub position: usize,
}

/// What an agent should know of its file.
#[derive(Deserialize)]
pub struct Outline {
    /// The commands that have `sorry`.
    pub unfinished: Vec<UnfinishedCommand>,
    /// What the guard has left out, and Lean's errors, each after its line.
    pub warnings: Vec<String>,
}

/// A command of a file, after the work on its `sorry`s.
#[derive(Deserialize)]
pub struct FilledCommand {
    /// The command's first line in the file, counted from 1.
    pub first: u32,
    /// Its last line.
    pub last: u32,
    /// What came of it.
    #[serde(flatten)]
    pub filled: Filled,
}

impl Workers<'_> {
    /// The outline of the workers' file.
    pub fn outline(&self) -> Result<Outline> {
        self.run("outline", json!({}), READ_SECONDS)
    }

    /// The declarations of the workers' file, encoded as the editor encodes those of an open file.
    pub fn encode_file(&self) -> Result<Vec<u8>> {
        self.run("encode file", json!({}), READ_SECONDS)
    }

    /// Tests each `sorry` of the last command that starts before the byte `position`, and searches
    /// for their proofs for `seconds`. If the command has none, its whole proof counts as one.
    pub fn fill_command(&self, position: usize, seconds: u32) -> Verdict<FilledCommand> {
        let job = json!({ "position": position, "effort": effort(seconds) });
        self.check("fill command", job, seconds.saturating_add(READ_SECONDS))
    }
}
