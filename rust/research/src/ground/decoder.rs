//! Takes claims from a trained decoder, which Python runs. What it writes is untrusted.

use std::io::{Read, Seek, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use interesting_base::progress::Progress;
use interesting_llm::chat::Claim;
use serde::Deserialize;

use super::graphs::Graphs;
use super::words::first_chars;

/// The environment variable that names a Python with the package `interesting[compose]`.
const PYTHON_VARIABLE: &str = "INTERESTING_PYTHON";

/// How often a running decoder is checked on.
const POLL_INTERVAL: Duration = Duration::from_millis(50);

/// The most bytes of the decoder's output that are read.
const MAX_OUTPUT_BYTES: u64 = 1 << 20;

/// The most characters of a claim's prose that are kept.
const MAX_CLAIM_CHARS: usize = 500;

/// One claim, as the decoder prints it.
#[derive(Deserialize)]
struct Decoded {
    text: String,
    statement: Option<String>,
}

/// The standard output of `command`, which gets `input`, or else why there is none.
fn output(mut command: Command, input: &[u8], progress: &dyn Progress) -> std::io::Result<String> {
    // Files, unlike pipes, cannot fill up while this thread waits.
    let [stdin, stdout, stderr] = [(); 3].map(|()| tempfile::tempfile());
    let (mut stdin, stdout, stderr) = (stdin?, stdout?, stderr?);
    stdin.write_all(input)?;
    stdin.rewind()?;
    command.stdin(stdin).stdout(Stdio::from(stdout.try_clone()?)).stderr(stderr.try_clone()?);
    let mut child = command.spawn()?;
    let status = loop {
        match child.try_wait()? {
            Some(status) => break status,
            None if progress.cancelled() => child.kill()?,
            None => std::thread::sleep(POLL_INTERVAL),
        }
    };
    let (mut file, mut text) = (if status.success() { stdout } else { stderr }, String::new());
    file.rewind()?;
    file.take(MAX_OUTPUT_BYTES).read_to_string(&mut text)?;
    match status.success() {
        true => Ok(text),
        false => Err(std::io::Error::other(text.lines().last().unwrap_or("it was stopped"))),
    }
}

/// At most `count` claims of the decoder in `folder` for `graphs`, or else why there are none. Each
/// builds on all of `theorems`, which is how many of the listed ones the decoder was shown.
pub fn claims(
    folder: &Path,
    graphs: &Graphs<&[i8]>,
    theorems: usize,
    count: usize,
    progress: &dyn Progress,
) -> Result<Vec<Claim>, String> {
    let python = std::env::var_os(PYTHON_VARIABLE).unwrap_or("python3".into());
    let mut command = Command::new(&python);
    command.args(["-m", "interesting.compose.claims", &count.to_string()]).arg(folder);
    let input = serde_json::to_vec(graphs).map_err(|error| error.to_string())?;
    let output = output(command, &input, progress).map_err(|error| {
        format!(
            "{}: {error}. It needs the package `interesting[compose]`, and {PYTHON_VARIABLE} can \
             name another Python.",
            python.display()
        )
    })?;
    let decoded: Vec<Decoded> = serde_json::from_str(&output).map_err(|error| error.to_string())?;
    let claim = |Decoded { text, statement }| Claim {
        text: first_chars(&text, MAX_CLAIM_CHARS),
        statement,
        theorems: (0..theorems).collect(),
        papers: Vec::new(),
        invented: 0,
    };
    Ok(decoded.into_iter().take(count).map(claim).collect())
}
