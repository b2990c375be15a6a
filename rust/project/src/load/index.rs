//! Remembers what was read from each module's files, under the sizes and times that they had then.
//! Asking for those is far quicker than reading the files again.

use indexmap::IndexMap;
use interesting_base::cache::Cache;
use rustc_hash::FxBuildHasher;
use serde::{Deserialize, Serialize};

use crate::module_files::StampHashes;
use crate::serde_table;

/// The name of the index in the cache.
const TABLE: &str = "index";

/// A module's number in the index. It stays the same while the index is kept.
pub type Row = usize;

/// What was read from one module's files.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entry {
    /// The hashes of the files' sizes and times, unless they were too new to rely on.
    pub stamp: Option<StampHashes>,
    /// The hash of the files' content.
    pub content: u64,
    /// The direct imports, in the order of their paths.
    pub imports: Vec<Row>,
    /// Whether the source looks different from the one that was built.
    pub edited: bool,
    pub has_ilean: bool,
    /// The hashes that Lake records for this module in the trace of an importer.
    pub provides: Vec<u64>,
    /// The hash that this module's trace has for each import.
    pub requires: Vec<(Row, u64)>,
    /// The hash of the module and its imports when Lake said that it is up to date, although it
    /// looked stale.
    pub confirmed_fresh: Option<u64>,
}

/// The path of each module that was ever named, with an entry if it was scanned.
#[derive(Default)]
pub struct Index {
    rows: IndexMap<String, Option<Entry>, FxBuildHasher>,
    changed: bool,
}

impl Index {
    /// The index in `cache`, or an empty one.
    pub fn read(cache: &Cache) -> Self {
        Self { rows: serde_table::read(cache, TABLE).unwrap_or_default(), changed: false }
    }

    /// The number of rows.
    pub fn len(&self) -> usize {
        self.rows.len()
    }

    /// The row of the module at `path`, which is added if it is new.
    pub fn row(&mut self, path: &str) -> Row {
        self.rows.get_index_of(path).unwrap_or_else(|| self.rows.insert_full(path.into(), None).0)
    }

    /// The path of the module in `row`.
    pub fn path(&self, row: Row) -> &str {
        self.rows.get_index(row).map_or("", |(path, _)| path)
    }

    /// The entry in `row`, if that module was scanned.
    pub fn entry(&self, row: Row) -> Option<&Entry> {
        self.rows[row].as_ref()
    }

    /// The direct imports of the module in `row`, as far as they are known.
    pub fn imports(&self, row: Row) -> &[Row] {
        self.entry(row).map_or(&[], |entry| &entry.imports)
    }

    /// All entries.
    pub fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.rows.values().flatten()
    }

    pub fn set(&mut self, row: Row, entry: Entry) {
        self.changed |= self.entry(row) != Some(&entry);
        self.rows[row] = Some(entry);
    }

    /// Replaces the stamp of the entry in `row`, if that has one.
    pub fn restamp(&mut self, row: Row, stamp: StampHashes) {
        if let Some(Entry { stamp: Some(old), .. }) = &mut self.rows[row] {
            self.changed |= std::mem::replace(old, stamp) != stamp;
        }
    }

    /// Forgets the entries of the modules that `keep` rejects.
    pub fn retain(&mut self, keep: impl Fn(&str) -> bool) {
        for (path, entry) in &mut self.rows {
            self.changed |= entry.take_if(|_| !keep(path)).is_some();
        }
    }

    /// Stores the index in `cache`, if it has changed.
    pub fn write(&mut self, cache: &Cache) {
        if std::mem::take(&mut self.changed) {
            serde_table::write(cache, TABLE, &self.rows);
        }
    }
}
