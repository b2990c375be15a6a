//! Reads, writes and prunes the files in the cache's folder.

use std::fs::{self, File};
use std::io;
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use xxhash_rust::xxh3::xxh3_64;

use super::mapping::Mapping;
use super::table::Table;
use crate::atomic::{self, TEMPORARY_PREFIX};

/// The version of the tables that are too costly to recompute for each release. It changes only
/// with their layout.
const PERSISTENT_VERSION: &str = "lasting-1";

/// How long files that nothing refers to are kept, for a switch back to another branch.
const UNUSED_LIFETIME: Duration = Duration::from_secs(7 * 24 * 3600);

/// After this long, a half-written file belongs to a process that was killed.
const TEMPORARY_LIFETIME: Duration = Duration::from_secs(3600);

/// A folder of tables. A disabled cache has no folder, and every read is a miss.
pub struct Cache {
    root: Option<PathBuf>,
    version: &'static str,
    /// The first failure to write. No write is tried after it.
    failure: Arc<OnceLock<String>>,
}

impl Cache {
    /// The cache under `root`. With `None`, nothing is read or written. `version` must change
    /// with the code that fills the cache: files of another version are never read.
    pub fn new(root: Option<PathBuf>, version: &'static str) -> Self {
        Self { root, version, failure: Arc::default() }
    }

    /// The part of this cache that is kept across releases, and is never pruned.
    pub fn persistent(&self) -> Self {
        Self {
            root: self.root.clone(),
            version: PERSISTENT_VERSION,
            failure: Arc::clone(&self.failure),
        }
    }

    /// Whether the cache has a folder.
    pub fn is_enabled(&self) -> bool {
        self.root.is_some()
    }

    /// Why writing stopped, if it did.
    pub fn failure(&self) -> Option<&str> {
        self.failure.get().map(String::as_str)
    }

    /// Where the table `name` is kept.
    pub fn path(&self, name: &str) -> Option<PathBuf> {
        Some(self.root.as_ref()?.join(self.version).join(name))
    }

    /// Reads the small table `name`, unless it is missing or damaged.
    pub fn read(&self, name: &str) -> Option<Table> {
        Table::read(File::open(self.path(name)?).ok()?, self.checksum_seed(name))
    }

    /// Maps the large table `name`, unless it is missing or damaged.
    pub fn map(&self, name: &str) -> Option<Table> {
        Table::map(File::open(self.path(name)?).ok()?, self.checksum_seed(name))
    }

    /// Stores `table` as `name`. An error is kept for [`Self::failure`].
    pub fn write(&self, name: &str, table: &Table) {
        self.store(name, table);
    }

    /// Stores `table` and returns the mapped file, whose memory other processes share. If that
    /// fails, returns `table` itself.
    pub fn share(&self, name: &str, table: Table) -> Table {
        let mapping = self.store(name, &table).and_then(|file| Mapping::new(file).ok());
        mapping.map_or(table, Table::Mapped)
    }

    fn store(&self, name: &str, table: &Table) -> Option<File> {
        let path = self.path(name).filter(|_| self.failure().is_none())?;
        let remember = |error: &io::Error| {
            self.failure.get_or_init(|| {
                format!(
                    "cannot write the cache at {}: {error}. The scores are right, but each run \
                     computes them again until that folder is writable and has room.",
                    self.root.as_ref().unwrap_or(&path).display()
                )
            });
        };
        atomic::replace(&path, |file| table.write(file, self.checksum_seed(name)))
            .inspect_err(remember)
            .ok()
    }

    /// Tries a write, and then returns the size of the cache in bytes, or why the write failed.
    pub fn probe(&self) -> Result<u64, &str> {
        self.write("probe", &Table::Memory(Vec::new()));
        let entries = self.root.iter().flat_map(walkdir::WalkDir::new).flatten();
        let size = entries.filter_map(|entry| entry.metadata().ok()).map(|file| file.len()).sum();
        self.failure().map_or(Ok(size), Err)
    }

    /// Deletes the expired files that `is_wanted` rejects, and those of other versions.
    pub fn prune(&self, is_wanted: impl Fn(&str) -> bool) {
        let Some(root) = &self.root else { return };
        let (current, persistent) = (root.join(self.version), root.join(PERSISTENT_VERSION));
        for entry in
            walkdir::WalkDir::new(root).min_depth(1).contents_first(true).into_iter().flatten()
        {
            let (path, name) = (entry.path(), entry.file_name().to_string_lossy());
            let is_temporary = name.starts_with(TEMPORARY_PREFIX);
            let lifetime = if is_temporary { TEMPORARY_LIFETIME } else { UNUSED_LIFETIME };
            let expired = || {
                let age = entry.metadata().ok().and_then(|m| m.modified().ok()?.elapsed().ok());
                age.is_some_and(|age| age > lifetime)
            };
            let is_kept =
                || path.starts_with(&persistent) || path.starts_with(&current) && is_wanted(&name);
            // What cannot be deleted now will be tried again.
            if entry.file_type().is_dir() {
                let _ = (path != current).then(|| fs::remove_dir(path));
            } else if (is_temporary || !is_kept()) && expired() {
                let _ = fs::remove_file(path);
            }
        }
    }

    fn checksum_seed(&self, name: &str) -> u64 {
        xxh3_64(format!("{}/{name}", self.version).as_bytes())
    }
}
