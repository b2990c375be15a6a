//! Talks to the Lean process that reads `.olean` files.

use std::path::{Path, PathBuf};
use std::sync::Mutex;

use super::files::Files;
use super::name;
use super::process::{Launcher, Process, Reply};
use super::provision::EXTRACTOR;
use super::workspace::Workspace;
use crate::error::{Error, Result};
use crate::facts::{Premises, wire};
use crate::lock::lock;
use crate::watch::Watch;

/// More processes than this wait for the disk, and only add to the memory in use.
const MOST_PROCESSES: usize = 8;

/// A pool of extractors. Each starts when it is first needed, and all end with the pool.
pub struct Extractor<'w> {
    launcher: Launcher<'w>,
    processes: [Mutex<Option<Process>>; MOST_PROCESSES],
}

impl<'w> Extractor<'w> {
    /// A pool for `workspace`. `bin` is this package's folder of executables.
    pub fn new(bin: &'w Path, workspace: &'w Workspace, watch: &'w dyn Watch) -> Self {
        let launcher = Launcher::new(EXTRACTOR, bin, workspace, watch);
        Self { launcher, processes: Default::default() }
    }

    /// The direct imports of a module.
    pub fn imports(&self, module: &str, files: &Files) -> Result<Vec<String>> {
        let reply = self.ask_pool(module, "imports", files)?;
        let mut imports = wire::decode(&reply, |r| r.list(|r| r.text().map(str::to_owned)))?;
        imports.sort_unstable();
        imports.dedup();
        Ok(imports)
    }

    /// The constants of a module, encoded.
    pub fn constants(&self, module: &str, files: &Files, view: Premises) -> Result<Vec<u8>> {
        self.ask_pool(module, view.as_str(), files)
    }

    /// The statements of a module's theorems, encoded.
    pub fn statements(&self, module: &str, files: &Files) -> Result<Vec<u8>> {
        self.ask_pool(module, "statements", files)
    }

    /// The printed form of a module's declarations, encoded. That takes an import, and so a process
    /// of its own, which stands in for one of the pool's.
    pub fn printed(&self, module: &str) -> Result<Vec<u8>> {
        let _place = self.place();
        self.ask(&mut None, module, "print", &[module.into()])
    }

    /// `statement`, elaborated where `modules` are imported, and encoded. Each process imports once,
    /// so they must be the same on every call.
    pub fn conjecture(&self, modules: &[String], statement: &str) -> Result<Vec<u8>> {
        let args =
            Vec::from_iter([statement].into_iter().chain(modules.iter().map(String::as_str)));
        match self.launcher.exchange(&mut self.place(), "elaborate", &args)? {
            Reply::Done(bytes) => Ok(bytes),
            Reply::Refused(reason) => Err(Error::Statement(reason)),
            Reply::Ended(ending) => Err(Error::Statement(format!(
                "Lean ended with {ending} on this statement. It may be nested too deeply."
            ))),
        }
    }

    fn place(&self) -> std::sync::MutexGuard<'_, Option<Process>> {
        let place = rayon::current_thread_index().unwrap_or(0) % MOST_PROCESSES;
        lock(&self.processes[place])
    }

    fn ask_pool(&self, module: &str, verb: &str, files: &Files) -> Result<Vec<u8>> {
        self.ask(&mut self.place(), module, verb, &files.parts())
    }

    fn ask(
        &self,
        place: &mut Option<Process>,
        module: &str,
        verb: &str,
        args: &[PathBuf],
    ) -> Result<Vec<u8>> {
        let reason = match self.launcher.exchange(place, verb, args)? {
            Reply::Done(bytes) => return Ok(bytes),
            Reply::Refused(reason) => reason,
            Reply::Ended(ending) => format!("the extractor ended with {ending}"),
        };
        let module = name::display(module);
        let reason = format!("{reason}. Delete its .olean file, then run `lake build +{module}`.");
        Err(Error::Extractor { module, reason })
    }
}
