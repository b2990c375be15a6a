//! Starts this package's Lean programs, and exchanges one request for one reply with them.
//!
//! A request is a line of JSON: a verb and its arguments. A reply is a status byte, the length of
//! its body in four bytes, and the body.

use std::env;
use std::io::{self, Read, Write};
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::{Arc, OnceLock};

use interesting_base::progress::Progress;
use serde::Serialize;

use super::installation::{Executable, Installation, Program};
use crate::error::{Error, Result};
use crate::workspace::Workspace;

/// The variable that tells the system where to look for Lean's shared library.
const LIBRARY_PATH: &str = match env::consts::OS.as_bytes() {
    b"windows" => "PATH",
    b"macos" => "DYLD_LIBRARY_PATH",
    _ => "LD_LIBRARY_PATH",
};

/// The only variables that a Lean program inherits. It runs untrusted text, and any other variable
/// may hold a secret.
const INHERITED: &str = "HOME USERPROFILE TMPDIR TMP TEMP LANG LC_ALL TZ SYSTEMROOT WINDIR PATHEXT \
    LEAN_SRC_PATH LEAN_GITHASH LEAN_NUM_THREADS LEAN_STACK_SIZE_KB";

/// A running Lean program, which is killed when this is dropped.
pub struct Process(Child);

/// What came of a request to a [`Process`].
pub enum Reply {
    /// The answer.
    Done(Vec<u8>),
    /// The program's own explanation of why there is no answer.
    Refused(String),
    /// The exit status of a process that ended before it answered.
    Ended(ExitStatus),
}

/// Whether a process with this `status` was told to end, by a user or the system, and did not crash.
#[cfg(unix)]
pub fn was_killed(status: ExitStatus) -> bool {
    use std::os::unix::process::ExitStatusExt;
    const SIGKILL: i32 = 9;
    const SIGTERM: i32 = 15;
    matches!(status.signal(), Some(SIGKILL | SIGTERM))
}

/// Without signals, a process that was told to end looks like one that crashed.
#[cfg(not(unix))]
pub fn was_killed(_status: ExitStatus) -> bool {
    false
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

/// Starts the processes of one program in one workspace.
pub struct Launcher {
    program: Program,
    installation: Installation,
    workspace: Arc<Workspace>,
    /// The program's file, or why it cannot be built. A failed build is not tried again.
    executable: OnceLock<std::result::Result<Executable, String>>,
}

impl Launcher {
    /// A launcher of `program`. It starts and builds nothing yet.
    pub fn new(program: Program, installation: &Installation, workspace: &Arc<Workspace>) -> Self {
        let (installation, workspace) = (installation.clone(), Arc::clone(workspace));
        Self { program, installation, workspace, executable: OnceLock::new() }
    }

    /// Sends a request to the process in `slot`, or to a new one if the slot is empty. The process
    /// is left in the slot unless it has ended.
    pub fn exchange(
        &self,
        slot: &mut Option<Process>,
        verb: &str,
        args: &[impl Serialize],
        progress: &dyn Progress,
    ) -> Result<Reply> {
        let request = serde_json::to_string(&(verb, args))
            .map_err(|error| Error::ProgramUnavailable(error.to_string()))?;
        let mut process = slot.take().map_or_else(|| self.start(progress), Ok)?;
        let Ok(reply) = process.ask(&(request + "\n")) else {
            let status = process.0.wait();
            return status.map(Reply::Ended).map_err(|e| Error::ProgramUnavailable(e.to_string()));
        };
        *slot = Some(process);
        Ok(reply)
    }

    fn start(&self, progress: &dyn Progress) -> Result<Process> {
        let find = || self.installation.executable(self.program, &self.workspace, progress);
        let executable = self.executable.get_or_init(|| find().map_err(|e| e.to_string())).as_ref();
        let path = &executable.map_err(|reason| Error::ProgramUnavailable(reason.clone()))?.path;
        self.spawn(path).map_err(|error| {
            let (path, target) = (path.display(), self.program.target);
            Error::ProgramUnavailable(format!(
                "{path} does not start: {error}. Run `lake build interesting/{target}`."
            ))
        })
    }

    fn spawn(&self, executable: &Path) -> io::Result<Process> {
        let (toolchain, sysroot) = (&self.workspace.toolchain, self.workspace.sysroot());
        let inherited = env::var_os(LIBRARY_PATH).unwrap_or_default();
        let libraries = [toolchain.clone(), sysroot.join("lib"), sysroot.join("bin")];
        let libraries = libraries.into_iter().chain(env::split_paths(&inherited));
        let libraries = libraries.filter(|folder| !folder.as_os_str().is_empty());
        // `bv_decide` looks for the toolchain's SAT solver on `PATH`.
        let path = env::var_os("PATH").unwrap_or_default();
        let path = std::iter::once(sysroot.join("bin")).chain(env::split_paths(&path));
        let inherited = INHERITED.split(' ').filter_map(|name| Some((name, env::var_os(name)?)));
        Command::new(executable)
            .env_clear()
            .envs(inherited)
            .env("PATH", env::join_paths(path).map_err(io::Error::other)?)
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
