//! Reads a module's facts and statements: from the cache, or else from its files into the cache.

use std::borrow::Cow;

use interesting_base::cache::{Cache, Table};
use interesting_base::progress::Progress;
use interesting_scoring::facts::wire::{self, Reader};
use interesting_scoring::facts::{Premises, Text, assemble};
use interesting_scoring::module_name::display;
use interesting_scoring::source::Splitter;

use super::order::ScannedModule;
use crate::error::{Error, Result};
use crate::formats::ilean;
use crate::module_files::{ModuleFiles, Stamp, StampHashes};
use crate::programs::Extractor;
use crate::workspace::Package;

/// The name in the cache of one `kind` of table about a module whose files have the hash `content`.
pub fn table_name(content: u64, kind: &str) -> String {
    format!("facts/{content:016x}.{kind}")
}

/// The name in the cache of the facts about a module of `package`.
pub fn facts_name(content: u64, package: Package, premises: Premises) -> String {
    let suffix = if package == Package::Root { "-own" } else { "" };
    table_name(content, &format!("{}{suffix}", premises.as_str()))
}

/// The `content` that [`table_name`] made this file name from, if it did.
pub fn content_of(file_name: &str) -> Option<u64> {
    u64::from_str_radix(file_name.split_once('.')?.0, 16).ok()
}

/// Reads modules through the cache.
#[derive(Clone, Copy)]
pub struct FactReader<'a> {
    pub cache: &'a Cache,
    pub extractor: &'a Extractor,
    pub progress: &'a dyn Progress,
}

impl FactReader<'_> {
    /// The facts about `module`.
    pub fn facts(&self, module: &ScannedModule, premises: Premises) -> Result<Table> {
        let name = facts_name(module.revision.content, module.files.package, premises);
        let is_same = |now: StampHashes| now.all == module.stamp.hashes.all;
        self.cached(&name, &module.files, is_same, || self.extract(&module.files, premises))
    }

    /// The encoded statements of the theorems in `files`, which had this `stamp` and `content`.
    pub fn statements(&self, files: &ModuleFiles, stamp: &Stamp, content: u64) -> Result<Vec<u8>> {
        let extract =
            || Ok(Table::of(&Cow::from(self.extractor.statements(files, self.progress)?)));
        let is_same = |now: StampHashes| now.olean == stamp.hashes.olean;
        let table = self.cached(&table_name(content, "statements"), files, is_same, extract)?;
        Ok(table.view::<Cow<[u8]>>()?.into_owned())
    }

    /// The table `name`, from the cache or else from `extract`. `is_same` tells from the stamp of
    /// `files` whether those that `extract` reads are unchanged.
    fn cached(
        &self,
        name: &str,
        files: &ModuleFiles,
        is_same: impl FnOnce(StampHashes) -> bool,
        extract: impl FnOnce() -> Result<Table>,
    ) -> Result<Table> {
        if let Some(table) = self.cache.read(name) {
            return Ok(table);
        }
        let table = extract();
        // Facts from files that changed on the way must not be stored under the old content.
        if !is_same(files.stamp().hashes) {
            return Err(Error::Rebuilding(display(&files.path)));
        }
        table.inspect(|table| self.cache.write(name, table))
    }

    fn extract(&self, files: &ModuleFiles, premises: Premises) -> Result<Table> {
        // Reading proof terms takes several times as long, which only the user's own are worth.
        let read = if files.package == Package::Root { Premises::Term } else { premises };
        let reply = self.extractor.constants(files, read, self.progress)?;
        let extracted = wire::decode(&reply, Reader::extracted)?;
        let has_theorems = extracted.constants.iter().any(|c| c.kind == wire::Kind::Theorem);
        let mut citations = Vec::new();
        if premises == Premises::Cited && has_theorems {
            citations = ilean::read(&files.built("ilean"))?;
        }
        let facts = match files.read_source()? {
            Some(source) => {
                let scanned = Splitter::new(&source);
                let facts = assemble(extracted, &Text::Source(&scanned), citations.clone());
                if scanned.has_guessed() && files.package == Package::Root {
                    let parsed = self.extractor.parse(&files.path, &source, self.progress)?;
                    let extracted = wire::decode(&reply, Reader::extracted)?;
                    assemble(extracted, &Text::Source(&parsed), citations)
                } else {
                    facts
                }
            }
            None => {
                let printed = self.extractor.printed(files, self.progress)?;
                let printed = wire::decode(&printed, Reader::printed)?.into_iter().collect();
                assemble(extracted, &Text::Printed(printed), citations)
            }
        };
        Ok(Table::of(&facts.ok_or_else(|| Error::SourceMismatch(display(&files.path)))?))
    }
}
