//! Remembers what was read from each module's files, under the sizes and times that they had then.
//! Asking for those is far quicker than reading the files again.

use interesting_base::cache::Cache;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::formats::trace::Interface;
use crate::json_table;

/// The name of the index in the cache.
const TABLE: &str = "index";

/// What was read from one module's files.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entry {
    /// The hash of the files' sizes and times, unless they were too new to rely on.
    pub stamp: Option<u64>,
    /// The hash of the files' content.
    pub content: u64,
    /// The paths of the direct imports.
    pub imports: Vec<String>,
    /// Whether the source looks different from the one that was built.
    pub edited: bool,
    pub has_ilean: bool,
    pub interface: Interface,
    /// The hash of the module and its imports when Lake said that it is up to date, although it
    /// looked stale.
    pub confirmed_fresh: Option<u64>,
}

/// An entry for each module that was ever scanned, by its path.
#[derive(Default)]
pub struct Index {
    pub entries: FxHashMap<String, Entry>,
    changed: bool,
}

impl Index {
    /// The index in `cache`, or an empty one.
    pub fn read(cache: &Cache) -> Self {
        Self { entries: json_table::read(cache, TABLE).unwrap_or_default(), changed: false }
    }

    pub fn set(&mut self, module: &str, entry: Entry) {
        self.changed |= self.entries.get(module) != Some(&entry);
        self.entries.insert(module.to_owned(), entry);
    }

    /// Forgets the modules that `keep` rejects.
    pub fn retain(&mut self, keep: impl Fn(&str) -> bool) {
        let before = self.entries.len();
        self.entries.retain(|module, _| keep(module));
        self.changed |= self.entries.len() < before;
    }

    /// Stores the index in `cache`, if it has changed.
    pub fn write(&mut self, cache: &Cache) {
        if std::mem::take(&mut self.changed) {
            json_table::write(cache, TABLE, &self.entries);
        }
    }
}
