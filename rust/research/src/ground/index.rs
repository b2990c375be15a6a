//! A search index of the theorems or the definitions of the chosen modules.

use interesting_base::progress::Progress;
use interesting_base::ragged::Ragged;
use interesting_project::Project;
use interesting_scoring::library::Node;
use rayon::prelude::*;

use super::entries::{Entries, Kind, entries};
use super::keywords::Keywords;
use super::store::{EmbeddingStore, Group};
use super::vectors::{Vectors, weighted_sum};
use crate::error::{Error, Result};

/// A docstring that was kept out of an index.
pub struct HiddenDocstring {
    /// The index row of the declaration that the docstring belongs to.
    pub row: usize,
    /// The docstring's first paragraph.
    pub text: String,
    /// The embedding of `text`.
    pub vector: Vec<i8>,
}

/// Embeddings and keywords for searching declarations, with one row per declaration.
pub struct Index {
    /// The declarations, sorted.
    pub nodes: Vec<Node>,
    /// The declarations' embeddings: the mean of the statement's and the docstring's, if there is
    /// one.
    pub vectors: Vectors,
    /// The declarations' keywords.
    pub keywords: Keywords,
}

impl Index {
    /// Indexes the chosen modules. Only texts without a cached embedding are embedded.
    pub fn open(
        project: &Project,
        store: &EmbeddingStore,
        kind: Kind,
        progress: &dyn Progress,
    ) -> Result<Self> {
        Self::build(project, store, kind, None, progress)
    }

    /// Indexes the theorems without their docstrings, and returns the docstrings separately.
    pub fn hiding_docstrings(
        project: &Project,
        store: &EmbeddingStore,
        progress: &dyn Progress,
    ) -> Result<(Self, Vec<HiddenDocstring>)> {
        let mut hidden = Vec::new();
        Ok((Self::build(project, store, Kind::Theorems, Some(&mut hidden), progress)?, hidden))
    }

    fn build(
        project: &Project,
        store: &EmbeddingStore,
        kind: Kind,
        mut hidden: Option<&mut Vec<HiddenDocstring>>,
        progress: &dyn Progress,
    ) -> Result<Self> {
        let (library, modules) = (project.library(), &project.chosen);
        progress.stage("Reading the sources", modules.len());
        let read = |&module| entries(project, module, kind).inspect(|_| progress.step());
        let tables: Vec<_> = modules.par_iter().map(read).collect::<Result<_>>()?;
        let all: Vec<Entries> =
            tables.iter().map(|table| Ok(table.view()?)).collect::<Result<_>>()?;
        let groups = Vec::from_iter(modules.iter().zip(&all).map(|(&module, entries)| {
            let rows = 0..entries.offsets.len();
            let docstrings = rows.clone().map(|row| entries.docstrings.text(row));
            let statements = rows.map(|row| entries.statements.text(row));
            let texts = statements.chain(docstrings.filter(|text| !text.is_empty())).collect();
            Group { name: format!("{} {}", kind.as_str(), library.path(module)), texts }
        }));
        let embedded = store.all(&groups, "Embedding", progress)?;

        let (mut nodes, mut vectors, mut terms) =
            (Vec::new(), Vectors::default(), Ragged::default());
        for ((&module, entries), embedded) in modules.iter().zip(&all).zip(embedded) {
            let mut docstrings = (entries.offsets.len()..).map(|row| embedded.row(row));
            for (row, offset) in entries.offsets.iter().enumerate() {
                let (text, mut more) = (entries.docstrings.text(row), &[][..]);
                match ((!text.is_empty()).then(|| docstrings.next()).flatten(), &mut hidden) {
                    (None, _) => vectors.push(embedded.row(row)),
                    (Some(vector), Some(hidden)) => {
                        hidden.push(HiddenDocstring {
                            row: nodes.len(),
                            text: text.into(),
                            vector: vector.into(),
                        });
                        vectors.push(embedded.row(row));
                    }
                    (Some(vector), None) => {
                        more = entries.docstring_terms.row(row);
                        vectors.push(&weighted_sum([(embedded.row(row), 1.0), (vector, 1.0)]));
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
