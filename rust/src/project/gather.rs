//! Gets a module's facts: from the cache, or else from its files.

use std::borrow::Cow;

use super::extractor::Extractor;
use super::files::{Files, Stamp};
use super::name::display;
use super::session::Module;
use super::survey::Surveyed;
use crate::cache::{Cache, Table};
use crate::error::{Error, Result};
use crate::facts::wire::{self, Reader};
use crate::facts::{Premises, Text, assemble, ilean};
use crate::library::Library;

/// The facts that were stored for a module with this content.
pub fn cached(cache: &Cache, content: u64, view: Premises) -> Option<Table> {
    cache.read(&name(content, view.as_str()))
}

fn name(content: u64, kind: &str) -> String {
    format!("facts/{content:016x}.{kind}")
}

/// The content whose facts are in the cache's file `name`, if it is a file of facts.
pub fn content_of(name: &str) -> Option<u64> {
    u64::from_str_radix(name.split_once('.')?.0, 16).ok()
}

/// The facts about `module`, which are stored if they were not yet.
pub fn gather(
    module: &Surveyed,
    view: Premises,
    extractor: &Extractor,
    cache: &Cache,
) -> Result<Table> {
    let Surveyed { path, files, stamp, revision, .. } = module;
    let name = name(revision.content, view.as_str());
    through(cache, &name, (path, files, stamp), || extract(module, view, extractor))
}

impl Module {
    /// The encoded statements of its theorems. Few jobs need them.
    pub fn statements(
        &self,
        library: &Library,
        extractor: &Extractor,
        cache: &Cache,
    ) -> Result<Vec<u8>> {
        let Self { id, path, files, stamp } = self;
        let extract = || Ok(Table::of(&Cow::from(extractor.statements(path, files)?)));
        let name = name(library.revision(*id).content, "statements");
        let table = through(cache, &name, (path, files, stamp), extract)?;
        Ok(table.view::<Cow<[u8]>>()?.into_owned())
    }
}

fn through(
    cache: &Cache,
    name: &str,
    (path, files, stamp): (&str, &Files, &Stamp),
    extract: impl FnOnce() -> Result<Table>,
) -> Result<Table> {
    if let Some(table) = cache.read(name) {
        return Ok(table);
    }
    let table = extract();
    // Facts from files that changed on the way must not be stored under the old content.
    if files.stamp().hash != stamp.hash {
        return Err(Error::Rebuilding(display(path)));
    }
    table.inspect(|table| cache.write(name, table))
}

fn extract(
    Surveyed { path, files, .. }: &Surveyed,
    view: Premises,
    extractor: &Extractor,
) -> Result<Table> {
    let reply = extractor.constants(path, files, view)?;
    let extracted = wire::decode(&reply, Reader::extracted)?;
    let has_theorems = extracted.constants.iter().any(|c| c.kind == wire::Kind::Theorem);
    let mut citations = Vec::new();
    if view == Premises::Cited && has_theorems {
        citations = ilean::read(&files.built("ilean"))?;
    }
    let (source, printed);
    source = files.read_source()?;
    let text = if let Some(source) = &source {
        Text::Source(source)
    } else {
        printed = extractor.printed(path)?;
        Text::Printed(wire::decode(&printed, Reader::printed)?.into_iter().collect())
    };
    let facts = assemble(extracted, &text, citations);
    Ok(Table::of(&facts.ok_or_else(|| Error::SourceMismatch(display(path)))?))
}
