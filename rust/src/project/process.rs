//! Starts this package's Lean programs, and exchanges one request for one reply with them.

use std::env;
use std::io::{self, Read, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::OnceLock;

use serde::Serialize;

use super::provision::{Program, Tool, provide};
use super::workspace::Workspace;
use crate::error::{Error, Result};
use crate::watch::Watch;

/// Where the system looks for Lean's shared library.
const LIBRARY_PATH: &str = match env::consts::OS.as_bytes() {
    b"windows" => "PATH",
    b"macos" => "DYLD_LIBRARY_PATH",
    _ => "LD_LIBRARY_PATH",
};

pub struct Process(Child);

pub enum Reply {
    Done(Vec<u8>),
    /// The program's own account of why there is no answer.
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

/// Starts the processes of one tool, which is built if need be.
pub struct Launcher<'w> {
    tool: Tool,
    bin: &'w Path,
    workspace: &'w Workspace,
    pub watch: &'w dyn Watch,
    program: OnceLock<std::result::Result<Program, String>>,
}

impl<'w> Launcher<'w> {
    pub fn new(tool: Tool, bin: &'w Path, workspace: &'w Workspace, watch: &'w dyn Watch) -> Self {
        Self { tool, bin, workspace, watch, program: OnceLock::new() }
    }

    /// Asks the process in `place`, or a new one. It stays there unless it has ended.
    pub fn exchange(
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
            .env_remove("INTERESTING_LLM_KEY")
            .env_remove("INTERESTING_LLM_URL")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .map(Process)
    }
}
