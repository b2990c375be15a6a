//! The searchable text of one module: each declaration's name, statement and docstring.

use std::borrow::Cow;
use std::sync::LazyLock;

use interesting_base::cache::Table;
use interesting_base::columns;
use interesting_base::ragged::Ragged;
use interesting_project::Project;
use interesting_scoring::facts::{Flags, Role};
use interesting_scoring::library::{ModuleId, Node};
use interesting_scoring::source::shorten_signature;

use super::formulas::formula_terms;
use super::keywords::{Term, term, terms};
use super::words::{first_chars, words};
use crate::error::Result;

/// The maximum number of a statement's characters that are embedded. Stored embeddings are found
/// by their text, so this must not change.
const MAX_STATEMENT_CHARS: usize = 120;
const MAX_DOCSTRING_CHARS: usize = 300;

/// A hash of the source code that builds entries. Cache file names include it, so a change to that
/// code invalidates the cached entries.
static SOURCE_HASH: LazyLock<u64> = LazyLock::new(|| {
    let sources = [
        include_str!("entries.rs"),
        include_str!("formulas.rs"),
        include_str!("keywords.rs"),
        include_str!("words.rs"),
    ];
    xxhash_rust::xxh3::xxh3_64(sources.concat().as_bytes())
});

/// Which kind of declaration an index holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// Theorems that an author wrote, and those that `to_additive` or `to_dual` derives from them.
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
    /// The searchable text of a module, with one row per declaration of a [`Kind`]. Deprecated
    /// declarations are left out.
    pub struct Entries<'a> {
        /// The declaration's index among the module's constants.
        pub offsets: Cow<'a, [u32]>,
        /// The words of the declaration's name.
        pub names: Ragged<'a, u8>,
        /// The words of the declaration's name, followed by its shortened statement.
        pub statements: Ragged<'a, u8>,
        /// The first paragraph of the declaration's docstring, or an empty row.
        pub docstrings: Ragged<'a, u8>,
        /// The keywords of the declaration's name.
        pub name_terms: Ragged<'a, Term>,
        /// The keywords of the declaration's name and of its whole statement.
        pub statement_terms: Ragged<'a, Term>,
        /// The terms of the name and the shortened statement as formulas, and the premises' names.
        pub formula_terms: Ragged<'a, Term>,
        /// The keywords of the docstring's first paragraph.
        pub docstring_terms: Ragged<'a, Term>,
    }
}

/// The [`Entries`] of `module`, read from the cache, or else computed and cached.
pub fn entries(project: &Project, module: ModuleId, kind: Kind) -> Result<Table> {
    let library = project.library();
    let file = project.table_name(module, &format!("{}-{:016x}", kind.as_str(), *SOURCE_HASH));
    if let Some(table) = project.cache.read(&file) {
        return Ok(table);
    }
    let role = if kind == Kind::Theorems { Role::THEOREM } else { Role::DEFINITION };
    let is_wanted = |&node: &Node| {
        let declaration = library.declaration(node);
        declaration.role == role && !declaration.flags.has(Flags::DEPRECATED)
    };
    let nodes = Vec::from_iter(library.nodes(module).filter(is_wanted));
    let mut all = Entries::default();
    for (&node, (statement, docstring)) in
        nodes.iter().zip(project.source_texts_with_docstrings(module, &nodes)?)
    {
        let name = Vec::from_iter(words(library.name(node))).join(" ").to_lowercase();
        let paragraph =
            first_chars(docstring.split("\n\n").next().unwrap_or_default(), MAX_DOCSTRING_CHARS);
        all.offsets.to_mut().push(node - library.nodes(module).start);
        let shortened = shorten_signature(&statement, MAX_STATEMENT_CHARS);
        all.statements.push(format!("{name} {shortened}").bytes());
        let premises =
            library.premises(node).iter().flat_map(|&p| library.name(p).rsplit('.').next());
        let formulas = [library.name(node), &shortened].into_iter().flat_map(formula_terms);
        all.formula_terms.push(formulas.chain(premises.map(term)));
        all.names.push(name.bytes());
        all.name_terms.push(terms(&name));
        all.statement_terms.push(terms(&name).chain(terms(&statement)));
        all.docstring_terms.push(terms(&paragraph));
        all.docstrings.push(paragraph.bytes());
    }
    let table = Table::of(&all);
    project.cache.write(&file, &table);
    Ok(table)
}
