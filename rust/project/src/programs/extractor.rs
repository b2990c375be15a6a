//! The requests to the extractor, the Lean program that reads `.olean` files.

use std::path::PathBuf;
use std::sync::Arc;

use interesting_base::progress::Progress;
use interesting_scoring::facts::{Premises, wire};
use interesting_scoring::module_name;
use interesting_scoring::source::Splitter;
use parking_lot::{Mutex, MutexGuard};

use super::installation::{EXTRACTOR, Installation};
use super::process::{Launcher, Process, Reply};
use crate::error::{Error, Result};
use crate::module_files::ModuleFiles;
use crate::workspace::Workspace;

/// More processes than this wait for the disk, and only add to the memory in use.
const MAX_PROCESSES: usize = 8;

/// A pool of extractor processes. Each starts when it is first needed, and all end with the pool.
pub struct Extractor {
    launcher: Launcher,
    slots: [Mutex<Option<Process>>; MAX_PROCESSES],
}

impl Extractor {
    /// An empty pool for `workspace`.
    pub fn new(installation: &Installation, workspace: &Arc<Workspace>) -> Self {
        let launcher = Launcher::new(EXTRACTOR, installation, workspace);
        Self { launcher, slots: Default::default() }
    }

    /// The direct imports of `module`.
    pub fn imports(&self, module: &ModuleFiles, progress: &dyn Progress) -> Result<Vec<String>> {
        let reply = self.read("imports", module, progress)?;
        let mut imports = wire::decode(&reply, |r| r.list(|r| r.text().map(str::to_owned)))?;
        imports.sort_unstable();
        imports.dedup();
        Ok(imports)
    }

    /// The constants of `module`, encoded.
    pub fn constants(
        &self,
        module: &ModuleFiles,
        premises: Premises,
        progress: &dyn Progress,
    ) -> Result<Vec<u8>> {
        self.read(premises.as_str(), module, progress)
    }

    /// The elaborated statements of the theorems of `module`, encoded.
    pub fn statements(&self, module: &ModuleFiles, progress: &dyn Progress) -> Result<Vec<u8>> {
        self.read("statements", module, progress)
    }

    /// The declarations of `module` as Lean prints them, encoded. Printing needs an import, and so
    /// a new process, which runs in place of one of the pool's.
    pub fn printed(&self, module: &ModuleFiles, progress: &dyn Progress) -> Result<Vec<u8>> {
        let _slot = self.slot();
        let args = [PathBuf::from(&module.path)];
        answer_about(module, self.launcher.exchange(&mut None, "print", &args, progress)?)
    }

    /// The file `text`, split by Lean's parser with the notation of `module`. Like
    /// [`Self::printed`], this takes a new process.
    pub fn parse<'t>(
        &self,
        module: &str,
        text: &'t str,
        progress: &dyn Progress,
    ) -> Result<Splitter<'t>> {
        let _slot = self.slot();
        let starts = match self.launcher.exchange(&mut None, "parse", &[module, text], progress)? {
            Reply::Done(bytes) => wire::decode(&bytes, |r| r.list(|r| Some(r.number()? as usize)))?,
            // A module that needs a native plugin cannot be imported here. The scanner's guess stands.
            Reply::Refused(_) | Reply::Ended(_) => Vec::new(),
        };
        Ok(Splitter::parsed(text, starts))
    }

    /// `statement`, elaborated after importing `modules`, and encoded. Each process imports only
    /// once, so `modules` must be the same on every call.
    pub fn elaborate(
        &self,
        modules: &[String],
        statement: &str,
        progress: &dyn Progress,
    ) -> Result<Vec<u8>> {
        let args =
            Vec::from_iter([statement].into_iter().chain(modules.iter().map(String::as_str)));
        match self.launcher.exchange(&mut self.slot(), "elaborate", &args, progress)? {
            Reply::Done(bytes) => Ok(bytes),
            Reply::Refused(reason) => Err(Error::Statement(reason)),
            Reply::Ended(status) => Err(Error::Statement(format!(
                "Lean ended with {status} on this statement. It may be nested too deeply."
            ))),
        }
    }

    /// The slot of the process that serves the current thread.
    fn slot(&self) -> MutexGuard<'_, Option<Process>> {
        self.slots[rayon::current_thread_index().unwrap_or(0) % MAX_PROCESSES].lock()
    }

    fn read(&self, verb: &str, module: &ModuleFiles, progress: &dyn Progress) -> Result<Vec<u8>> {
        let parts = module.olean_parts();
        answer_about(module, self.launcher.exchange(&mut self.slot(), verb, &parts, progress)?)
    }
}

/// The body of a `reply` about `module`. If there is none, the module's files are likely damaged.
fn answer_about(module: &ModuleFiles, reply: Reply) -> Result<Vec<u8>> {
    let reason = match reply {
        Reply::Done(bytes) => return Ok(bytes),
        Reply::Refused(reason) => reason,
        Reply::Ended(status) => format!("the extractor ended with {status}"),
    };
    let module = module_name::display(&module.path);
    let reason = format!("{reason}. Delete its .olean file, then run `lake build +{module}`.");
    Err(Error::Extractor { module, reason })
}
