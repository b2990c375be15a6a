//! What is searched in one module: each declaration's name with its statement, and its docstring.

use std::borrow::Cow;

use super::keywords::{Term, terms};
use super::words::{flat, words};
use crate::cache::{Table, columns};
use crate::error::Result;
use crate::facts::{Flags, Role};
use crate::library::{ModuleId, Node};
use crate::project::Loaded;
use crate::ragged::Ragged;
use crate::source::gist;

/// How many characters are embedded. The time to index a library grows with them.
const STATEMENT: usize = 120;
const DOCSTRING: usize = 300;

/// The declarations that an index holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// Theorems that an author wrote, and their twins.
    Theorems,
    /// Definitions, types and instances.
    Definitions,
}

impl Kind {
    pub(super) fn as_str(self) -> &'static str {
        match self {
            Self::Theorems => "theorems",
            Self::Definitions => "definitions",
        }
    }
}

columns! {
    /// One row for each declaration that is not deprecated.
    pub struct Entries<'a> {
        /// Its place among the module's constants.
        pub offsets: Cow<'a, [u32]>,
        /// The words of its name, and the gist of its statement.
        pub statements: Ragged<'a, u8>,
        /// The first paragraph of its docstring, or nothing.
        pub docstrings: Ragged<'a, u8>,
        /// The keywords of its name and its whole statement.
        pub statement_terms: Ragged<'a, Term>,
        /// Those of that paragraph.
        pub docstring_terms: Ragged<'a, Term>,
    }
}

/// The [`Entries`] of `module`, which are stored if they were not yet.
pub fn entries(loaded: &Loaded, module: ModuleId, kind: Kind) -> Result<Table> {
    let library = loaded.library;
    let file = format!("facts/{:016x}.{}", library.revision(module).content, kind.as_str());
    if let Some(table) = loaded.cache.read(&file) {
        return Ok(table);
    }
    let role = if kind == Kind::Theorems { Role::THEOREM } else { Role::DEFINITION };
    let is_wanted = |&node: &Node| {
        let declaration = library.declaration(node);
        declaration.role == role && !declaration.flags.has(Flags::DEPRECATED)
    };
    let nodes = Vec::from_iter(library.nodes(module).filter(is_wanted));
    let mut all = Entries::default();
    for (&node, (statement, docstring)) in nodes.iter().zip(loaded.documented(module, &nodes)?) {
        let name = Vec::from_iter(words(library.name(node))).join(" ").to_lowercase();
        let paragraph = flat(docstring.split("\n\n").next().unwrap_or_default(), DOCSTRING);
        all.offsets.to_mut().push(node - library.nodes(module).start);
        all.statements.push(format!("{name} {}", gist(&statement, STATEMENT)).bytes());
        all.statement_terms.push(terms(&name).chain(terms(&statement)));
        all.docstring_terms.push(terms(&paragraph));
        all.docstrings.push(paragraph.bytes());
    }
    let table = Table::of(&all);
    loaded.cache.write(&file, &table);
    Ok(table)
}
