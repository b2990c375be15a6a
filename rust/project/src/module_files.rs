//! The files of one built module, and the two ways to tell whether they have changed.

use std::fs::{self, File, Metadata};
use std::hash::{BuildHasher, Hash};
use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use interesting_base::cache::hash_stream;
use interesting_base::error::at_path;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::{Xxh3, Xxh3DefaultBuilder};

use crate::error::Result;
use crate::formats::trace::Trace;
use crate::workspace::{FoundFile, Package, Workspace};

/// A file written this recently could be written again without a change in its times.
const CLOCK_RESOLUTION: Duration = Duration::from_secs(2);

/// Where a module's files are.
#[derive(Clone, Debug)]
pub struct ModuleFiles {
    /// The module's name as a path, such as `Init/Core`.
    pub path: String,
    /// The package that the module belongs to.
    pub package: Package,
    /// The module's `.olean` file. The other built files lie beside it.
    pub olean: PathBuf,
    /// The module's source, if it can be found.
    pub source: Option<PathBuf>,
}

/// Hashes of the sizes and times of a module's files.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct StampHashes {
    /// Changes when any of the files does.
    pub all: u64,
    /// Changes when the `.olean` file does, or when the source moves.
    pub olean: u64,
}

/// What the file system says about a module's files, without reading them.
#[derive(Clone, Copy, Debug)]
pub struct Stamp {
    /// The hashes of the files' sizes and times.
    pub hashes: StampHashes,
    /// Whether the files are old enough for any further write to change the hashes.
    pub settled: bool,
    /// When the `.olean` file was written.
    pub built: Option<SystemTime>,
    /// When the source was last modified, if it was looked at.
    pub edited: Option<SystemTime>,
}

impl ModuleFiles {
    /// The files of `module`, if it is built.
    pub fn find(workspace: &Workspace, module: &str) -> Option<Self> {
        Some(Self::locate(workspace, module)?.0)
    }

    /// The files of `module` and their stamp, if it is built.
    pub(crate) fn stamped(workspace: &Workspace, module: &str) -> Option<(Self, Stamp)> {
        let (files, olean, source) = Self::locate(workspace, module)?;
        let stamp = files.stamp_with(Some(olean), source);
        Some((files, stamp))
    }

    /// The files of `module` and the stamp that they had when it was `known`, if the `.olean` file is
    /// still the same. No other file is looked at.
    pub(crate) fn with_same_olean(
        workspace: &Workspace,
        module: &str,
        known: StampHashes,
    ) -> Option<(Self, Stamp)> {
        let (package, FoundFile { path: olean, metadata }) = workspace.olean(module)?;
        let source = workspace.first_place_of_source(module, package);
        let files = Self { path: module.into(), package, olean, source };
        let built = metadata.modified().ok();
        let stamp = Stamp { hashes: known, settled: true, built, edited: None };
        (files.olean_hash(Some(&metadata)) == known.olean).then_some((files, stamp))
    }

    /// The files of `module`, with the metadata of its `.olean` file and of its source.
    fn locate(workspace: &Workspace, module: &str) -> Option<(Self, Metadata, Option<Metadata>)> {
        let (package, olean) = workspace.olean(module)?;
        // Lake puts the sources of libraries on the search path, but not those of executables.
        let recorded = || {
            let path = Trace::read(&olean.path.with_extension("trace")).source?.0;
            let metadata = path.metadata().ok().filter(Metadata::is_file)?;
            path.starts_with(workspace.root.as_ref()?).then_some(FoundFile { path, metadata })
        };
        let found = workspace.source(module, package).or_else(recorded);
        let (source, metadata) = found.map(|file| (file.path, file.metadata)).unzip();
        let files = Self { path: module.into(), package, olean: olean.path, source };
        Some((files, olean.metadata, metadata))
    }

    /// Whether only Lake's leftovers remain of a module of the project.
    pub fn is_deleted(&self) -> bool {
        self.package == Package::Root && self.source.is_none()
    }

    /// The built file with this extension.
    pub fn built(&self, extension: &str) -> PathBuf {
        self.olean.with_extension(extension)
    }

    /// The parts of the `.olean` file, the fullest last.
    pub fn olean_parts(&self) -> Vec<PathBuf> {
        let more = ["olean.server", "olean.private"].map(|extension| self.built(extension));
        let more = more.into_iter().take_while(|part| part.is_file());
        std::iter::once(self.olean.clone()).chain(more).collect()
    }

    /// The current sizes and times of the files.
    pub fn stamp(&self) -> Stamp {
        self.stamp_with(
            self.olean.metadata().ok(),
            self.source.as_ref().and_then(|s| s.metadata().ok()),
        )
    }

    /// [`StampHashes::olean`], given the metadata of the `.olean` file.
    fn olean_hash(&self, olean: Option<&Metadata>) -> u64 {
        let source = self.source.as_ref().map(|path| path.as_os_str());
        Xxh3DefaultBuilder.hash_one((olean.map(state), source))
    }

    /// The stamp, given the metadata of the `.olean` file and of the source.
    fn stamp_with(&self, olean: Option<Metadata>, source: Option<Metadata>) -> Stamp {
        let (now, olean_hash) = (SystemTime::now(), self.olean_hash(olean.as_ref()));
        let (mut hasher, mut settled) = (Xxh3::new(), true);
        let mut look = |metadata: Option<Metadata>| {
            let modified = metadata.as_ref().and_then(|metadata| metadata.modified().ok());
            metadata.as_ref().map(state).hash(&mut hasher);
            let age = modified.and_then(|modified| now.duration_since(modified).ok());
            settled &= age.is_none_or(|age| age > CLOCK_RESOLUTION);
            modified
        };
        let (built, edited) = (look(olean), look(source));
        let mut look_at = |extension| look(self.built(extension).metadata().ok());
        look_at("ilean");
        // Lake writes the trace last, so that stands for the other parts of the `.olean` file.
        if look_at("trace").is_none() {
            for extension in ["olean.server", "olean.private"] {
                look_at(extension);
            }
        }
        Stamp {
            hashes: StampHashes { all: hasher.digest(), olean: olean_hash },
            settled,
            built,
            edited,
        }
    }

    /// A hash of all the files that the module's facts are made from.
    pub fn content_hash(&self) -> Result<u64> {
        let mut hasher = Xxh3::new();
        let ilean = Some(self.built("ilean")).filter(|path| path.is_file());
        for path in self.olean_parts().into_iter().map(Some).chain([ilean, self.source.clone()]) {
            if let Some(path) = path {
                File::open(&path)
                    .and_then(|f| hash_stream(&mut hasher, f))
                    .map_err(at_path(path))?;
            }
            hasher.digest().hash(&mut hasher);
        }
        Ok(hasher.digest())
    }

    /// The source as Lean reads it, with plain line feeds.
    pub fn read_source(&self) -> Result<Option<String>> {
        let read = |path: &PathBuf| fs::read_to_string(path).map_err(at_path(path));
        Ok(self.source.as_ref().map(read).transpose()?.map(|text| text.replace("\r\n", "\n")))
    }
}

/// What changes when a file is written.
fn state(metadata: &Metadata) -> impl Hash + use<> {
    (metadata.len(), metadata.modified().ok(), identity(metadata))
}

/// The metadata that changes even when a tool restores the old modification time.
#[cfg(unix)]
fn identity(metadata: &Metadata) -> impl Hash + use<> {
    use std::os::unix::fs::MetadataExt;
    (metadata.ino(), metadata.ctime(), metadata.ctime_nsec())
}

#[cfg(not(unix))]
fn identity(metadata: &Metadata) -> impl Hash + use<> {
    metadata.created().ok()
}
