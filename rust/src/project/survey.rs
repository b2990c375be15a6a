//! Finds the modules that some roots import, and the revision of each.
//!
//! Reading a module takes far longer than asking for its files' times, so an index in the cache
//! remembers what was read under the times that the files had then.

use std::borrow::Cow;
use std::hash::Hash;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3;

use super::extractor::Extractor;
use super::files::{Files, Stamp};
use super::name::display;
use super::trace::{Interface, Trace, source_hash};
use super::workspace::{Package, Workspace};
use crate::cache::{Cache, Table};
use crate::error::{Error, Result};
use crate::library::Revision;
use crate::watch::Watch;

const INDEX: &str = "index";

/// What was read from a module's files.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Record {
    /// The stamp that the files had, if it can be relied on.
    stamp: Option<u64>,
    pub content: u64,
    imports: Vec<String>,
    /// Whether the source looks different from the one that was built.
    pub edited: bool,
    pub has_ilean: bool,
    pub interface: Interface,
    /// The revision at which Lake said that it is up to date, against appearances.
    pub vouched: Option<u64>,
}

impl Record {
    pub fn vouched_at(self, revision: Revision) -> Self {
        Self { vouched: Some(revision.closure), ..self }
    }
}

/// The records of all modules that were ever surveyed.
#[derive(Default)]
pub struct Index {
    pub records: FxHashMap<String, Record>,
    changed: bool,
}

impl Index {
    pub fn read(cache: &Cache) -> Self {
        let parse = |table: Table| serde_json::from_slice(&table.view::<Cow<[u8]>>().ok()?).ok();
        Self { records: cache.read(INDEX).and_then(parse).unwrap_or_default(), changed: false }
    }

    pub fn set(&mut self, module: &str, record: Record) {
        self.changed |= self.records.get(module) != Some(&record);
        self.records.insert(module.to_owned(), record);
    }

    /// Forgets the modules that `keep` rejects.
    pub fn retain(&mut self, keep: impl Fn(&str) -> bool) {
        let before = self.records.len();
        self.records.retain(|module, _| keep(module));
        self.changed |= self.records.len() < before;
    }

    pub fn write(&mut self, cache: &Cache) {
        if std::mem::take(&mut self.changed)
            && cache.is_enabled()
            && let Ok(json) = serde_json::to_vec(&self.records)
        {
            cache.write(INDEX, &Table::of(&Cow::Borrowed(&json[..])));
        }
    }
}

/// A module that was found.
pub struct Surveyed {
    pub path: String,
    pub files: Files,
    pub stamp: Stamp,
    pub revision: Revision,
    /// Its direct imports, all of which come before it in the survey.
    pub imports: Vec<usize>,
}

/// The means to survey a workspace.
pub struct Surveyor<'a> {
    pub workspace: &'a Workspace,
    pub extractor: &'a Extractor<'a>,
    pub cache: &'a Cache,
    pub watch: &'a dyn Watch,
}

impl Surveyor<'_> {
    /// `roots` and all that they import, imports first. `index` then has a record of each.
    pub fn survey(&self, roots: &[String], index: &mut Index) -> Result<Vec<Surveyed>> {
        self.watch.stage("Finding modules", 0);
        let mut seen = FxHashSet::default();
        let mut wave: Vec<_> = roots.iter().filter(|&r| seen.insert(r.clone())).cloned().collect();
        let (mut found, mut missing) = (Vec::new(), Vec::new());
        while !wave.is_empty() {
            let look = |module: &String| self.look(module, index.records.get(module));
            let looked: Vec<_> = wave.par_iter().with_min_len(2).map(look).collect();
            for (path, looked) in std::mem::take(&mut wave).into_iter().zip(looked) {
                let Some((files, stamp, fresh)) = looked? else {
                    missing.push(path);
                    continue;
                };
                fresh.into_iter().for_each(|record| index.set(&path, record));
                for import in &index.records[&path].imports {
                    if !seen.contains(import) {
                        seen.insert(import.clone());
                        wave.push(import.clone());
                    }
                }
                found.push(Surveyed {
                    path,
                    files,
                    stamp,
                    revision: Revision::default(),
                    imports: Vec::new(),
                });
            }
        }
        if missing.is_empty() {
            sorted(found, index)
        } else {
            Err(self.blame(missing, &found, index))
        }
    }

    /// The files of `module`, and a new record if the `known` one does not describe them.
    fn look(
        &self,
        module: &str,
        known: Option<&Record>,
    ) -> Result<Option<(Files, Stamp, Option<Record>)>> {
        self.watch.check()?;
        self.watch.step();
        let Some(files) = Files::find(self.workspace, module) else { return Ok(None) };
        let stamp = files.stamp();
        if known.is_some_and(|known| known.stamp == Some(stamp.hash)) {
            return Ok(Some((files, stamp, None)));
        }
        let content = if self.cache.is_enabled() { files.content()? } else { 0 };
        let same = known.filter(|known| known.content == content);
        let trace = Trace::read(&files.built("trace"));
        let edited = match trace.source {
            Some((_, built)) => {
                files.read_source()?.is_some_and(|text| source_hash(&text) != built)
            }
            None => files.package != Package::Toolchain && stamp.edited > stamp.built,
        };
        let record = Record {
            stamp: stamp.settled.then_some(stamp.hash),
            content,
            imports: match same {
                Some(same) => same.imports.clone(),
                None => self.extractor.imports(module, &files)?,
            },
            edited,
            has_ilean: files.built("ilean").is_file(),
            interface: trace.interface,
            vouched: same.and_then(|same| same.vouched),
        };
        Ok(Some((files, stamp, Some(record))))
    }

    fn blame(&self, missing: Vec<String>, found: &[Surveyed], index: &Index) -> Error {
        let gone = missing.iter().find(|m| self.workspace.source(m, Package::Root).is_none());
        let importer = gone.and_then(|gone| {
            Some((gone, found.iter().find(|m| index.records[&m.path].imports.contains(gone))?))
        });
        match importer {
            Some((gone, importer)) => {
                Error::MissingImport { module: display(gone), importer: display(&importer.path) }
            }
            None => Error::Unbuilt(missing.iter().map(|module| display(module)).collect()),
        }
    }
}

/// Puts imports first, in an order that depends on the set of modules alone, and hashes closures.
fn sorted(mut found: Vec<Surveyed>, index: &Index) -> Result<Vec<Surveyed>> {
    found.sort_unstable_by(|a, b| a.path.cmp(&b.path));
    let numbers: FxHashMap<&str, usize> = found.iter().map(|m| m.path.as_str()).zip(0..).collect();
    let imports =
        |m: &Surveyed| index.records[&m.path].imports.iter().map(|i| numbers[i.as_str()]).collect();
    let imports: Vec<Vec<usize>> = found.iter().map(imports).collect();

    let mut waiting: Vec<_> = found.into_iter().map(Some).collect();
    let mut places = vec![None; waiting.len()];
    let mut sorted = Vec::<Surveyed>::with_capacity(waiting.len());
    let mut stack = Vec::<(usize, Surveyed)>::new();
    for start in 0..waiting.len() {
        stack.extend(waiting[start].take().map(|module| (start, module)));
        while let Some((number, mut module)) = stack.pop() {
            let Some(&import) = imports[number].get(module.imports.len()) else {
                let content = index.records[&module.path].content;
                let mut hasher = Xxh3::new();
                (&module.path, content).hash(&mut hasher);
                module.imports.iter().for_each(|&i| sorted[i].revision.closure.hash(&mut hasher));
                module.revision = Revision { content, closure: hasher.digest() };
                places[number] = Some(sorted.len());
                sorted.push(module);
                continue;
            };
            module.imports.extend(places[import]);
            let next = waiting[import].take().map(|next| (import, next));
            if places[import].is_none() && next.is_none() {
                return Err(Error::ImportCycle(display(&module.path)));
            }
            stack.push((number, module));
            stack.extend(next);
        }
    }
    Ok(sorted)
}
