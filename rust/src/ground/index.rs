//! The theorems or the definitions of the chosen modules, ready to be compared with a text.

use rayon::prelude::*;

use super::entries::{Entries, Kind, entries};
use super::keywords::Keywords;
use super::store::{Group, Store};
use super::vectors::{Vectors, blend};
use crate::error::{Error, Result};
use crate::library::Node;
use crate::project::Loaded;
use crate::ragged::Ragged;
use crate::watch::Watch;

/// A docstring that was kept out of an index.
pub struct Hidden {
    /// The row of its declaration.
    pub row: usize,
    /// Its first paragraph.
    pub text: String,
    /// That paragraph's embedding.
    pub vector: Vec<i8>,
}

/// One row for each declaration.
pub struct Index {
    /// The declarations, sorted.
    pub nodes: Vec<Node>,
    /// Their embeddings. That of one with a docstring lies between its statement's and that.
    pub vectors: Vectors,
    /// Their words.
    pub keywords: Keywords,
}

impl Index {
    /// The index of the chosen modules. What is not in the cache is embedded.
    pub fn open(loaded: &Loaded, store: &Store, kind: Kind, watch: &dyn Watch) -> Result<Self> {
        Self::build(loaded, store, kind, None, watch)
    }

    /// The index of the theorems as it would be with no docstrings, and those.
    pub fn hiding_docstrings(
        loaded: &Loaded,
        store: &Store,
        watch: &dyn Watch,
    ) -> Result<(Self, Vec<Hidden>)> {
        let mut hidden = Vec::new();
        Ok((Self::build(loaded, store, Kind::Theorems, Some(&mut hidden), watch)?, hidden))
    }

    fn build(
        loaded: &Loaded,
        store: &Store,
        kind: Kind,
        mut hidden: Option<&mut Vec<Hidden>>,
        watch: &dyn Watch,
    ) -> Result<Self> {
        let (library, modules) = (loaded.library, &loaded.chosen);
        watch.stage("Reading the sources", modules.len());
        let read = |&module| entries(loaded, module, kind).inspect(|_| watch.step());
        let tables: Vec<_> = modules.par_iter().map(read).collect::<Result<_>>()?;
        let all: Vec<Entries> = tables.iter().map(|table| table.view()).collect::<Result<_>>()?;
        let groups = Vec::from_iter(modules.iter().zip(&all).map(|(&module, entries)| {
            let rows = 0..entries.offsets.len();
            let docstrings = rows.clone().map(|row| entries.docstrings.text(row));
            let statements = rows.map(|row| entries.statements.text(row));
            let texts = statements.chain(docstrings.filter(|text| !text.is_empty())).collect();
            Group { name: format!("{} {}", kind.as_str(), library.path(module)), texts }
        }));
        let embedded = store.all(&groups, "Embedding", watch)?;

        let (mut nodes, mut vectors, mut terms) =
            (Vec::new(), Vectors::default(), Ragged::default());
        for ((&module, entries), embedded) in modules.iter().zip(&all).zip(embedded) {
            let mut docstrings = (entries.offsets.len()..).map(|row| embedded.row(row));
            for (row, offset) in entries.offsets.iter().enumerate() {
                let (text, mut more) = (entries.docstrings.text(row), &[][..]);
                match ((!text.is_empty()).then(|| docstrings.next()).flatten(), &mut hidden) {
                    (None, _) => vectors.push(embedded.row(row)),
                    (Some(vector), Some(hidden)) => {
                        hidden.push(Hidden {
                            row: nodes.len(),
                            text: text.into(),
                            vector: vector.into(),
                        });
                        vectors.push(embedded.row(row));
                    }
                    (Some(vector), None) => {
                        more = entries.docstring_terms.row(row);
                        vectors.push(&blend([(embedded.row(row), 1.0), (vector, 1.0)]));
                    }
                }
                terms.push(entries.statement_terms.row(row).iter().chain(more).copied());
                nodes.push(library.nodes(module).start + offset);
            }
        }
        if nodes.is_empty() {
            return Err(Error::TooFew(kind.as_str()));
        }
        Ok(Self { nodes, vectors, keywords: Keywords::new(&terms) })
    }
}
