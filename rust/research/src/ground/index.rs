//! A search index of the theorems or the definitions of the chosen modules.

use std::ops::Range;
use std::sync::OnceLock;

use interesting_base::progress::Progress;
use interesting_base::ragged::Ragged;
use interesting_project::Project;
use interesting_scoring::library::Node;
use interesting_scoring::scores::{self, Given, Score};
use rayon::prelude::*;

use super::entries::{Entries, Kind, entries};
use super::keywords::{Keywords, Term};
use super::store::{EmbeddingStore, Group};
use super::vectors::{Vectors, weighted_sum};
use crate::error::{Error, Result};

/// Whether a search may use the declarations' docstrings.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Docstrings {
    /// They count, as keywords and in the embeddings.
    Shown,
    /// They are kept apart, to serve as queries.
    Hidden,
}

/// Keywords and embeddings for searching declarations, with one row per declaration.
pub struct Index {
    /// The declarations, sorted.
    pub nodes: Vec<Node>,
    /// The declarations' embeddings: the mean of the name's and the docstring's, if there is one.
    /// There are none before [`Self::embed`].
    pub vectors: Vectors,
    /// The keywords of the declarations' names, statements and docstrings.
    pub keywords: Keywords,
    /// The keywords of the declarations' names alone.
    pub name_keywords: Keywords,
    /// The theorems' scores. Definitions have none.
    pub scores: Vec<Score>,
    /// How likely each row is to be a main result, from 0 to 1: s / (1 + s) for its significance s.
    pub priors: Vec<f32>,
    /// The words of each name.
    pub names: Ragged<'static, u8>,
    /// The words of each name, followed by its shortened statement.
    pub statements: Ragged<'static, u8>,
    /// The first paragraph of each docstring, or an empty row.
    pub docstrings: Ragged<'static, u8>,
    /// The name of each module's file of embeddings, and its rows.
    modules: Vec<(String, Range<usize>)>,
    formula_terms: Ragged<'static, Term>,
    formula_keywords: OnceLock<Keywords>,
    kind: Kind,
    visibility: Docstrings,
}

impl Index {
    /// Indexes the chosen modules by their keywords.
    pub fn read(
        project: &Project,
        kind: Kind,
        visibility: Docstrings,
        progress: &dyn Progress,
    ) -> Result<Self> {
        let (library, chosen) = (project.library(), &project.chosen);
        progress.stage("Reading the sources", chosen.len());
        let read = |&module| entries(project, module, kind).inspect(|_| progress.step());
        let tables: Vec<_> = chosen.par_iter().map(read).collect::<Result<_>>()?;

        let (mut nodes, mut modules) = (Vec::new(), Vec::new());
        let [mut names, mut statements, mut docstrings] = [(); 3].map(|()| Ragged::default());
        let [mut terms, mut name_terms, mut formula_terms] = [(); 3].map(|()| Ragged::default());
        for (&module, table) in chosen.iter().zip(&tables) {
            let (entries, start): (Entries, _) = (table.view()?, nodes.len());
            for (row, offset) in entries.offsets.iter().enumerate() {
                nodes.push(library.nodes(module).start + offset);
                names.push(entries.names.row(row).iter().copied());
                statements.push(entries.statements.row(row).iter().copied());
                docstrings.push(entries.docstrings.row(row).iter().copied());
                let shown = entries.docstring_terms.row(row).iter();
                let shown = shown.filter(|_| visibility == Docstrings::Shown);
                terms.push(entries.statement_terms.row(row).iter().chain(shown).copied());
                formula_terms.push(entries.formula_terms.row(row).iter().copied());
                name_terms.push(entries.name_terms.row(row).iter().copied());
            }
            modules
                .push((format!("{} {}", kind.as_str(), library.path(module)), start..nodes.len()));
        }
        if nodes.is_empty() {
            return Err(Error::TooFew(kind.as_str()));
        }
        let scored = if kind == Kind::Theorems { &nodes[..] } else { &[] };
        let scores =
            scores::score_with(library, project.users(), &Given::default(), scored, progress)?;
        let significance =
            |row| scores.get(row).map_or(0.0, |score: &Score| score.significance as f32);
        Ok(Self {
            priors: (0..nodes.len()).map(significance).map(|s| s / (1.0 + s)).collect(),
            scores,
            formula_terms,
            formula_keywords: OnceLock::new(),
            vectors: Vectors::default(),
            keywords: Keywords::new(&terms),
            name_keywords: Keywords::new(&name_terms),
            nodes,
            names,
            statements,
            docstrings,
            modules,
            kind,
            visibility,
        })
    }

    /// The texts to embed. For a theorem that is its name, which takes under a third of the time of
    /// its statement. A statement that is embedded already stands in for the name.
    fn groups(&self) -> Vec<Group<'_>> {
        let short = if self.kind == Kind::Theorems { &self.names } else { &self.statements };
        let group = |(name, rows): &(String, Range<usize>)| {
            let docstrings = rows.clone().map(|row| self.docstrings.text(row));
            let texts = rows.clone().map(|row| short.text(row));
            Group {
                name: name.clone(),
                texts: texts.chain(docstrings.filter(|text| !text.is_empty())).collect(),
                substitutes: rows.clone().map(|row| self.statements.text(row)).collect(),
            }
        };
        self.modules.iter().map(group).collect()
    }

    /// Fills in [`Self::vectors`]. Only texts without a cached embedding are embedded, and
    /// `on_missing` gets their number first. Returns the row and the embedding of each docstring.
    pub fn embed(
        &mut self,
        store: &EmbeddingStore,
        on_missing: impl FnOnce(&Self, usize),
        progress: &dyn Progress,
    ) -> Result<Vec<(usize, Vec<i8>)>> {
        let embedded =
            store.all(&self.groups(), "Embedding", |count| on_missing(self, count), progress)?;
        let (mut vectors, mut documented) = (Vectors::default(), Vec::new());
        for ((_, rows), embedded) in self.modules.iter().zip(embedded) {
            let mut docstrings = embedded.rows().skip(rows.len());
            for (row, own) in rows.clone().zip(embedded.rows()) {
                let has_docstring = !self.docstrings.row(row).is_empty();
                let docstring = has_docstring.then(|| docstrings.next()).flatten();
                match docstring.filter(|_| self.visibility == Docstrings::Shown) {
                    Some(docstring) => vectors.push(&weighted_sum([(own, 1.0), (docstring, 1.0)])),
                    None => vectors.push(own),
                }
                documented.extend(docstring.map(|vector| (row, vector.to_vec())));
            }
        }
        self.vectors = vectors;
        Ok(documented)
    }

    /// The keywords of the declarations as formulas. They are indexed on first use, since many
    /// queries have no formula.
    pub fn formula_keywords(&self) -> &Keywords {
        self.formula_keywords.get_or_init(|| Keywords::new(&self.formula_terms))
    }
}
