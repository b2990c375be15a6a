//! Where a verb writes its file. The path is checked before any work, so that no user's file is lost.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use interesting_base::error::at_path;
use interesting_base::output_file;
use same_file::Handle;

use crate::error::{Error, Result};

/// How many bytes of an existing file are read to tell its kind.
const SAMPLE_BYTES: u64 = 4096;

/// What a verb writes.
#[derive(Clone, Copy)]
pub enum FileKind {
    /// A self-contained web page.
    Html,
    /// The JSON lines of `dataset`.
    Dataset,
}

impl FileKind {
    fn description(self) -> &'static str {
        match self {
            Self::Html => "an HTML page",
            Self::Dataset => "a dataset",
        }
    }

    /// Whether the existing `file` is empty, or is of this kind by its extension or its content.
    fn may_replace(self, file: &Path) -> io::Result<bool> {
        let extension = file.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let mut sample = Vec::new();
        File::open(file)?.take(SAMPLE_BYTES).read_to_end(&mut sample)?;
        let start = String::from_utf8_lossy(&sample).to_lowercase();
        let start = start.trim_start_matches('\u{feff}').trim_start();
        Ok(sample.is_empty()
            || match self {
                Self::Html => {
                    ["html", "htm"].contains(&&*extension) || start.starts_with("<!doctype html")
                }
                Self::Dataset => {
                    // The batches that users write for other verbs have these extensions too.
                    let is_batch =
                        [r#""statement""#, r#""response""#].iter().any(|key| start.contains(key));
                    ["jsonl", "ndjson"].contains(&&*extension) && !is_batch
                        || start.starts_with(r#"{"schema":"#) && start.contains(r#""split":"#)
                }
            })
    }
}

/// A path that may be written to, or `-` for the standard output.
pub struct Destination<'a> {
    pub path: &'a Path,
}

impl<'a> Destination<'a> {
    /// Refuses `path`, the value of `option`, if it is one of `inputs` or a file of another `kind`.
    pub fn new(
        option: &'static str,
        path: &'a Path,
        kind: FileKind,
        inputs: &[&Path],
    ) -> Result<Self> {
        let destination = Self { path };
        if destination.is_stdout() {
            return Ok(destination);
        }
        refuse_input(option, path, inputs)?;
        if path.is_dir() {
            let reason = format!("is a folder. `{option}` takes the file to write.");
            return Err(Error::WouldOverwrite { option, path: path.into(), reason });
        }
        let target = output_file::regular_target(path).map_err(at_path(path))?;
        if let Some(target) = target.filter(|target| target.exists())
            && !kind.may_replace(&target).map_err(at_path(path))?
        {
            let reason = format!(
                "is not {}. `{option}` takes the file to write: name another, or delete this one.",
                kind.description()
            );
            return Err(Error::WouldOverwrite { option, path: path.into(), reason });
        }
        Ok(destination)
    }

    /// Whether the path is `-`.
    pub fn is_stdout(&self) -> bool {
        self.path.as_os_str() == "-"
    }

    /// Has `fill` write the content.
    pub fn write(
        &self,
        stdout: &mut impl Write,
        fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<()> {
        if self.is_stdout() {
            return Ok(fill(stdout)?);
        }
        // The path may be `/dev/stdout`, where what was printed before must come first.
        stdout.flush()?;
        Ok(output_file::write(self.path, fill).map_err(at_path(self.path))?)
    }
}

/// Fails if `output` is the same file as one of `inputs`, among which `-` is the standard input.
pub fn refuse_input(option: &'static str, output: &Path, inputs: &[&Path]) -> Result<()> {
    // Opening a FIFO would wait for its other end.
    let open = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok()).flatten();
    let Some(written) = open(output) else { return Ok(()) };
    let read = |input: &&Path| if *input == "-" { Handle::stdin().ok() } else { open(input) };
    if inputs.iter().filter_map(read).any(|input| input == written) {
        let reason = "this command reads. Name another place for the output.".into();
        return Err(Error::WouldOverwrite { option, path: output.into(), reason });
    }
    Ok(())
}
