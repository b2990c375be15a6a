//! Reads and writes the folder of a run. Unless the user asks for it, no file is replaced that the
//! run did not write.

use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use interesting_base::error::at_path;
use interesting_base::output_file;
use serde_json::{Value, json};

use super::page;
use super::run::{FORMAT, Round, Run};
use super::theory::Theory;
use crate::error::{Error, Result};

const RUN_FILE: &str = "run.json";
const THEOREMS_FILE: &str = "Discovered.lean";
const PAGE_FILE: &str = "discovery.html";
const LOCK_FILE: &str = ".lock";

/// A run's folder, locked so that no other run writes to it.
pub struct Folder {
    path: PathBuf,
    _lock: File,
}

fn folder_error(folder: &Path, reason: impl Into<String>) -> Error {
    Error::Run { folder: folder.into(), reason: reason.into() }
}

/// The text of the file at `path` without a byte order mark, or `None` if there is no such file.
fn read_text(path: &Path) -> Result<Option<String>> {
    match fs::read_to_string(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        text => Ok(Some(text.map_err(at_path(path))?.trim_start_matches('\u{feff}').into())),
    }
}

/// A hash of `text` that ignores the kind of line ending, which git may have changed.
fn hash(text: &str) -> String {
    format!("{:016x}", xxhash_rust::xxh3::xxh3_64(text.replace("\r\n", "\n").as_bytes()))
}

impl Run {
    /// Reads the run in `folder`, if there is one.
    pub fn read(folder: &Path) -> Result<Option<Self>> {
        let Some(text) = read_text(&folder.join(RUN_FILE))? else { return Ok(None) };
        let damaged = |why: &dyn std::fmt::Display| {
            folder_error(folder, format!("{RUN_FILE} is damaged: {why}"))
        };
        let value: Value = serde_json::from_str(&text).map_err(|error| damaged(&error))?;
        if let Some(format) =
            value["format"].as_u64().filter(|&format| !(1..=FORMAT.into()).contains(&format))
        {
            let reason = format!(
                "this run has format {format}, and this release reads formats 1 to {FORMAT}."
            );
            return Err(folder_error(folder, reason + " Use a newer release."));
        }
        let run: Self = serde_json::from_value(value).map_err(|error| damaged(&error))?;
        let has_contexts = |r: &Round| r.candidates.iter().all(|c| c.context < r.contexts.len());
        if run.rounds.len() > run.finished().len() + 1 || !run.rounds.iter().all(has_contexts) {
            return Err(damaged(&"its rounds do not fit together"));
        }
        Ok(Some(run))
    }

    /// Describes the first setting of this run that `other` does not share, or else its modules if
    /// those differ.
    fn difference(&self, other: &Self) -> Option<String> {
        let (ours, theirs) = (json!(self.settings), json!(other.settings));
        let option = ours.as_object()?.iter().find(|(key, value)| theirs[key] != **value);
        let option = option.map(|(key, value)| format!("`--{key}` {value}"));
        option.or_else(|| (self.modules != other.modules).then(|| self.modules.join(", ")))
    }
}

impl Folder {
    /// The files that a run writes in the folder at `path`.
    pub fn files(path: &Path) -> [PathBuf; 3] {
        [RUN_FILE, THEOREMS_FILE, PAGE_FILE].map(|name| path.join(name))
    }

    /// The path of `Discovered.lean` in the folder at `path`.
    pub fn theorems_file(path: &Path) -> PathBuf {
        path.join(THEOREMS_FILE)
    }

    /// Creates and locks the folder at `path`, and returns it with the run to continue. That is the
    /// stored run if it has the settings and modules of `fresh`, and otherwise `fresh`.
    ///
    /// Without `overwrite`, it fails if the folder holds another run, or files that its run did not
    /// write. With `overwrite`, a stored run is continued only if it was interrupted.
    pub fn open(path: &Path, fresh: Run, overwrite: bool) -> Result<(Self, Run)> {
        let open_lock = |()| File::options().create(true).append(true).open(path.join(LOCK_FILE));
        let lock = fs::create_dir_all(path).and_then(open_lock);
        let lock = lock.map_err(at_path(path))?;
        if let Err(TryLockError::WouldBlock) = lock.try_lock() {
            return Err(folder_error(path, "another `discover` is running here."));
        }
        let folder = Self { path: std::path::absolute(path).map_err(at_path(path))?, _lock: lock };
        if overwrite {
            // Repeating a command resumes its run, even if that command had `--overwrite`.
            let was_interrupted =
                |run: &Run| run.finished().len() < run.planned_rounds && !run.is_exhausted();
            let stored = Run::read(path).ok().flatten().filter(was_interrupted);
            let run = stored.filter(|run| run.difference(&fresh).is_none()).unwrap_or(fresh);
            return Ok((folder, run));
        }
        let remedy = "Choose another `--out`, or start anew with `--overwrite`.";
        let stored = Run::read(path)?;
        if let Some(difference) = stored.as_ref().and_then(|stored| stored.difference(&fresh)) {
            let reason = format!("this holds another run, with {difference}. {remedy}");
            return Err(folder_error(path, reason));
        }
        if stored.is_none() && path.join(PAGE_FILE).exists() {
            return Err(folder_error(
                path,
                format!("this holds a {PAGE_FILE}, and no {RUN_FILE}. {remedy}"),
            ));
        }
        let run = stored.unwrap_or(fresh);
        if read_text(&path.join(THEOREMS_FILE))?
            .is_some_and(|text| !run.written_hashes.contains(&hash(&text)))
        {
            let reason =
                format!("{THEOREMS_FILE} is not as this run left it, and would be replaced.");
            return Err(folder_error(path, format!("{reason} Move it away to go on. {remedy}")));
        }
        Ok((folder, run))
    }

    fn write(&self, name: &str, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        let path = self.path.join(name);
        Ok(output_file::write(&path, fill).map_err(at_path(path))?)
    }

    /// Writes `run.json`.
    pub fn save(&self, run: &Run) -> Result<()> {
        self.write(RUN_FILE, |out| Ok(serde_json::to_writer_pretty(out, run)?))
    }

    /// Writes `run.json`, `Discovered.lean` and `discovery.html`. `run` must be between two rounds.
    pub fn publish(&self, run: &mut Run, is_finished: bool) -> Result<()> {
        let text = Theory::of(run).lean_source();
        if !run.written_hashes.contains(&hash(&text)) {
            run.written_hashes.push(hash(&text));
        }
        self.save(run)?;
        self.write(THEOREMS_FILE, |out| out.write_all(text.as_bytes()))?;
        self.write(PAGE_FILE, |out| page::write(run, is_finished, out))
    }
}
