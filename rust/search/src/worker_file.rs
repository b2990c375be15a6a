//! The Lean file that a worker elaborates before its jobs.

use interesting_scoring::module_name::display;
use serde::{Deserialize, Serialize};
use serde_json::Value;

/// The Lean file that each worker elaborates first. Its jobs then run at the end of that file, or
/// for a file from the editor, at the command that asks.
#[derive(Clone, Serialize, Deserialize)]
pub struct WorkerFile {
    text: String,
    module: String,
    options: Vec<(String, Value)>,
    /// What the language server knows of the file. Only Lean reads this.
    elaborated: Option<Value>,
}

impl WorkerFile {
    /// A file with this `text`, which is no module of the project.
    pub fn new(text: String) -> Self {
        Self::of_module(text, "Discovered".into(), vec![("autoImplicit".into(), false.into())])
    }

    /// The source `text` of `module`, which is elaborated with `options`.
    pub fn of_module(text: String, module: String, options: Vec<(String, Value)>) -> Self {
        Self { text, module, options, elaborated: None }
    }

    /// A file that imports the modules at `paths`, and nothing else.
    pub fn importing(paths: &[String]) -> Self {
        let imports = paths.iter().map(|path| format!("import {}\n", display(path)));
        Self::new(format!("prelude\n{}", String::from_iter(imports)))
    }

    /// This file with `commands` appended.
    pub fn with<'c>(mut self, commands: impl IntoIterator<Item = &'c str>) -> Self {
        commands.into_iter().for_each(|command| self.text.extend(["\n", command, "\n"]));
        self
    }
}
