//! The Lean file that a worker elaborates before its jobs.

use interesting_scoring::module_name::display;
use interesting_scoring::source::FileHeader;
use serde::{Deserialize, Serialize};
use serde_json::Value;

/// What the user lets untrusted text use, beyond the guard's own lists.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Trust {
    /// The modules whose tactics, notation and simprocs are admitted, with all under their names.
    pub modules: Vec<String>,
    /// Whether `native_decide` is admitted.
    pub native: bool,
}

/// What is known of a file whose text cannot be trusted. Places are offsets in bytes.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Unsaved {
    /// Up to where the text is that of the project's own source. The rest passes the guard.
    pub saved: usize,
    /// The commands that start before this place are run.
    pub position: usize,
}

/// The Lean file that each worker elaborates first. Its jobs then run at the end of that file, or
/// for a file from the editor, at the command that asks.
#[derive(Clone, Serialize, Deserialize)]
pub struct WorkerFile {
    text: String,
    module: String,
    options: Vec<(String, Value)>,
    /// What the language server knows of the file. Only Lean reads this.
    elaborated: Option<Value>,
    pub(crate) unsaved: Option<Unsaved>,
    #[serde(default)]
    trust: Trust,
}

impl WorkerFile {
    /// A file with this `text`, which is no module of the project.
    pub fn new(text: String) -> Self {
        Self::of_module(text, "Discovered".into(), vec![("autoImplicit".into(), false.into())])
    }

    /// The source `text` of `module`, which is elaborated with `options`.
    pub fn of_module(text: String, module: String, options: Vec<(String, Value)>) -> Self {
        Self { text, module, options, elaborated: None, unsaved: None, trust: Trust::default() }
    }

    /// This file, as text that cannot be trusted.
    pub fn unsaved(self, unsaved: Unsaved) -> Self {
        Self { unsaved: Some(unsaved), ..self }
    }

    /// This file, for workers whose guard admits what `trust` names.
    pub fn trusting(self, trust: Trust) -> Self {
        Self { trust, ..self }
    }

    /// The names of the modules that the file imports.
    pub fn imports(&self) -> Vec<&str> {
        FileHeader::of(&self.text).imports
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
