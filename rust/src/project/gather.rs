//! Gets a module's facts: from the cache, or else from its files.

use super::extractor::Extractor;
use super::name::display;
use super::survey::Surveyed;
use crate::cache::{Cache, Table};
use crate::error::{Error, Result};
use crate::facts::wire::{self, Reader};
use crate::facts::{Premises, Text, assemble, ilean};

/// The facts that were stored for a module with this content.
pub fn cached(cache: &Cache, content: u64, view: Premises) -> Option<Table> {
    cache.read(&name(content, view))
}

fn name(content: u64, view: Premises) -> String {
    format!("facts/{content:016x}.{}", view.as_str())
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
    if let Some(table) = cached(cache, module.revision.content, view) {
        return Ok(table);
    }
    let table = extract(module, view, extractor);
    // Facts from files that changed on the way must not be stored under the old content.
    if module.files.stamp().hash != module.stamp.hash {
        return Err(Error::Rebuilding(display(&module.path)));
    }
    table.inspect(|table| cache.write(&name(module.revision.content, view), table))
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
        let pairs = wire::decode(&printed, |r| r.list(|r| Some((r.key()?, r.text()?))))?;
        Text::Printed(pairs.into_iter().collect())
    };
    let facts = assemble(extracted, &text, citations);
    Ok(Table::of(&facts.ok_or_else(|| Error::SourceMismatch(display(path)))?))
}
