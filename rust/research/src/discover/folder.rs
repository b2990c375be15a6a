//! The folder of a run. Nothing in it is replaced that this run did not write.

use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use interesting_base::error::at_path;
use interesting_base::output_file;
use serde_json::{Value, json};

use super::page;
use super::run::{FORMAT, Run};
use super::theory::Theory;
use crate::error::{Error, Result};

const RECORD: &str = "run.json";
const THEOREMS: &str = "Discovered.lean";
const PAGE: &str = "discovery.html";

/// A folder that no other process writes to.
pub struct Folder {
    path: PathBuf,
    _lock: File,
}

fn refusal(folder: &Path, reason: impl Into<String>) -> Error {
    Error::Run { folder: folder.into(), reason: reason.into() }
}

fn read(path: &Path) -> Result<Option<String>> {
    match fs::read_to_string(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        text => Ok(Some(text.map_err(at_path(path))?.trim_start_matches('\u{feff}').into())),
    }
}

/// It is the same whatever ends the lines, which git may have changed.
fn hash(text: &str) -> String {
    format!("{:016x}", xxhash_rust::xxh3::xxh3_64(text.replace("\r\n", "\n").as_bytes()))
}

impl Run {
    /// The run in `folder`, if there is one.
    pub fn read(folder: &Path) -> Result<Option<Self>> {
        let Some(text) = read(&folder.join(RECORD))? else { return Ok(None) };
        let damaged =
            |why: &dyn std::fmt::Display| refusal(folder, format!("{RECORD} is damaged: {why}"));
        let value: Value = serde_json::from_str(&text).map_err(|error| damaged(&error))?;
        if let Some(format) = value["format"].as_u64().filter(|&format| format != u64::from(FORMAT))
        {
            let reason =
                format!("this run has format {format}, and this release reads format {FORMAT}.");
            return Err(refusal(folder, reason + " Use a newer release."));
        }
        let run: Self = serde_json::from_value(value).map_err(|error| damaged(&error))?;
        let has_contexts =
            |r: &super::Round| r.candidates.iter().all(|c| c.context < r.contexts.len());
        if run.rounds.len() > run.finished().len() + 1 || !run.rounds.iter().all(has_contexts) {
            return Err(damaged(&"its rounds do not fit together"));
        }
        Ok(Some(run))
    }

    /// The first option in which `other` differs, with its value here.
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
        [RECORD, THEOREMS, PAGE].map(|name| path.join(name))
    }

    /// Takes the folder at `path`, and gives the run there if it is `fresh` under way, or else `fresh`.
    pub fn open(path: &Path, fresh: Run, overwrite: bool) -> Result<(Self, Run)> {
        let open_lock = |()| File::options().create(true).append(true).open(path.join(".lock"));
        let lock = fs::create_dir_all(path).and_then(open_lock);
        let lock = lock.map_err(at_path(path))?;
        if let Err(TryLockError::WouldBlock) = lock.try_lock() {
            return Err(refusal(path, "another `discover` is running here."));
        }
        let folder = Self { path: std::path::absolute(path).map_err(at_path(path))?, _lock: lock };
        if overwrite {
            // The command that began a run goes on with it, and may have had this flag.
            let is_cut = |run: &Run| run.finished().len() < run.planned;
            let stored = Run::read(path).ok().flatten().filter(is_cut);
            return Ok((
                folder,
                stored.filter(|run| run.difference(&fresh).is_none()).unwrap_or(fresh),
            ));
        }
        let remedy = "Choose another `--out`, or start anew with `--overwrite`.";
        let stored = Run::read(path)?;
        if let Some(difference) = stored.as_ref().and_then(|stored| stored.difference(&fresh)) {
            return Err(refusal(
                path,
                format!("this holds another run, with {difference}. {remedy}"),
            ));
        }
        if stored.is_none() && path.join(PAGE).exists() {
            return Err(refusal(path, format!("this holds a {PAGE}, and no {RECORD}. {remedy}")));
        }
        let run = stored.unwrap_or(fresh);
        if read(&path.join(THEOREMS))?.is_some_and(|text| !run.written.contains(&hash(&text))) {
            let reason = format!("{THEOREMS} is not as this run left it, and would be replaced.");
            return Err(refusal(path, format!("{reason} Move it away to go on. {remedy}")));
        }
        Ok((folder, run))
    }

    fn write(&self, name: &str, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        let path = self.path.join(name);
        Ok(output_file::write(&path, fill).map_err(at_path(path))?)
    }

    /// Stores `run`.
    pub fn save(&self, run: &Run) -> Result<()> {
        self.write(RECORD, |out| Ok(serde_json::to_writer_pretty(out, run)?))
    }

    /// Stores `run`, which is between two rounds, with its theorems and its page.
    pub fn publish(&self, run: &mut Run, is_finished: bool) -> Result<()> {
        let text = Theory::of(run).file();
        if !run.written.contains(&hash(&text)) {
            run.written.push(hash(&text));
        }
        self.save(run)?;
        self.write(THEOREMS, |out| out.write_all(text.as_bytes()))?;
        self.write(PAGE, |out| page::write(run, is_finished, out))
    }
}
