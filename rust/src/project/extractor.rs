//! Talks to the Lean processes: the one that reads `.olean` files, and the one that searches for
//! conjectures.

use std::env;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::{Mutex, OnceLock, PoisonError};

use serde::Serialize;

use super::files::Files;
use super::name;
use super::provision::{EXTRACTOR, Program, SEARCHER, Tool, provide};
use super::workspace::Workspace;
use crate::error::{Error, Result};
use crate::facts::{Premises, wire};
use crate::watch::Watch;

/// More processes than this wait for the disk, and only add to the memory in use.
const MOST_PROCESSES: usize = 8;

/// Where the system looks for Lean's shared library.
const LIBRARY_PATH: &str = match env::consts::OS.as_bytes() {
    b"windows" => "PATH",
    b"macos" => "DYLD_LIBRARY_PATH",
    _ => "LD_LIBRARY_PATH",
};

struct Process(Child);

enum Reply {
    Done(Vec<u8>),
    /// The extractor's own account of why there is no answer.
    Refused(String),
    /// How the process ended before it answered.
    Ended(String),
}

impl Process {
    fn ask(&mut self, request: &str) -> io::Result<Reply> {
        let (Some(input), Some(output)) = (&mut self.0.stdin, &mut self.0.stdout) else {
            return Err(io::ErrorKind::BrokenPipe.into());
        };
        input.write_all(request.as_bytes())?;
        let mut head = [0; 5];
        output.read_exact(&mut head)?;
        let [status, len @ ..] = head;
        let mut body = vec![0; u32::from_le_bytes(len) as usize];
        output.read_exact(&mut body)?;
        Ok(match status {
            0 => Reply::Done(body),
            _ => Reply::Refused(String::from_utf8_lossy(&body).into_owned()),
        })
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // It may have ended already.
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// A pool of extractors. Each starts when it is first needed, and all end with the pool.
pub struct Extractor<'w> {
    tool: Tool,
    bin: &'w Path,
    workspace: &'w Workspace,
    watch: &'w dyn Watch,
    program: OnceLock<std::result::Result<Program, String>>,
    processes: [Mutex<Option<Process>>; MOST_PROCESSES],
}

impl<'w> Extractor<'w> {
    /// A pool for `workspace`. `bin` is this package's folder of executables.
    pub fn new(bin: &'w Path, workspace: &'w Workspace, watch: &'w dyn Watch) -> Self {
        let (program, processes) = Default::default();
        Self { tool: EXTRACTOR, bin, workspace, watch, program, processes }
    }

    /// The same for the process that searches, which answers only [`Self::search`].
    pub fn searcher(bin: &'w Path, workspace: &'w Workspace, watch: &'w dyn Watch) -> Self {
        Self { tool: SEARCHER, ..Self::new(bin, workspace, watch) }
    }

    /// Sends a request to `lean/Interesting/Searcher.lean`.
    pub fn search(&self, verb: &str, args: &[String]) -> Result<Vec<u8>> {
        match self.exchange(&mut self.place(), verb, args)? {
            Reply::Done(bytes) => Ok(bytes),
            Reply::Refused(reason) => Err(Error::Search(reason)),
            Reply::Ended(ending) => {
                Err(Error::Search(format!("Lean ended with {ending} during the search.")))
            }
        }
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
        match self.exchange(&mut self.place(), "elaborate", &args)? {
            Reply::Done(bytes) => Ok(bytes),
            Reply::Refused(reason) => Err(Error::Statement(reason)),
            Reply::Ended(ending) => Err(Error::Statement(format!(
                "Lean ended with {ending} on this statement. It may be nested too deeply."
            ))),
        }
    }

    fn place(&self) -> std::sync::MutexGuard<'_, Option<Process>> {
        let place = rayon::current_thread_index().unwrap_or(0) % MOST_PROCESSES;
        self.processes[place].lock().unwrap_or_else(PoisonError::into_inner)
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
        let reason = match self.exchange(place, verb, args)? {
            Reply::Done(bytes) => return Ok(bytes),
            Reply::Refused(reason) => reason,
            Reply::Ended(ending) => format!("the extractor ended with {ending}"),
        };
        let module = name::display(module);
        let reason = format!("{reason}. Delete its .olean file, then run `lake build +{module}`.");
        Err(Error::Extractor { module, reason })
    }

    fn exchange(
        &self,
        place: &mut Option<Process>,
        verb: &str,
        args: &[impl Serialize],
    ) -> Result<Reply> {
        let request = serde_json::to_string(&(verb, args))
            .map_err(|error| Error::NoExtractor(error.to_string()))?;
        let provided =
            || provide(self.tool, self.bin, self.workspace, self.watch).map_err(|e| e.to_string());
        let program = self.program.get_or_init(provided).as_ref();
        let program = &program.map_err(|reason| Error::NoExtractor(reason.clone()))?.path;
        let mut process =
            place.take().map_or_else(|| self.start(program), Ok).map_err(|error| {
                let (program, target) = (program.display(), self.tool.role);
                Error::NoExtractor(format!(
                    "{program} does not start: {error}. Run `lake build interesting/{target}`."
                ))
            })?;
        let Ok(reply) = process.ask(&(request + "\n")) else {
            let ending = process.0.wait();
            return Ok(Reply::Ended(ending.map_or_else(|e| e.to_string(), |s| s.to_string())));
        };
        *place = Some(process);
        Ok(reply)
    }

    fn start(&self, program: &Path) -> io::Result<Process> {
        let (toolchain, sysroot) = (&self.workspace.toolchain, self.workspace.sysroot());
        let inherited = env::var_os(LIBRARY_PATH).unwrap_or_default();
        let libraries = [toolchain.clone(), sysroot.join("lib"), sysroot.join("bin")];
        let libraries = libraries.into_iter().chain(env::split_paths(&inherited));
        let libraries = libraries.filter(|folder| !folder.as_os_str().is_empty());
        Command::new(program)
            .env(LIBRARY_PATH, env::join_paths(libraries).map_err(io::Error::other)?)
            .env(
                "LEAN_PATH",
                env::join_paths(self.workspace.search_path()).map_err(io::Error::other)?,
            )
            .env("LEAN_SYSROOT", sysroot)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .map(Process)
    }
}
