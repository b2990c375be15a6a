//! The theorems that are worth a closer look for a query. That look embeds their statements, which
//! would take too long for a whole library.

use interesting_base::progress::Progress;
use interesting_scoring::library::Library;
use rustc_hash::FxHashMap;

use super::index::Index;
use super::query::{Query, Signals, Weights};
use super::store::{EmbeddingStore, Group};
use super::theorems::{SEEDS, TheoremGraph};
use super::vectors::cosine;
use crate::error::Result;

/// The share of a seed's cosine that comes from its statement, and not from its name and docstring.
const STATEMENT_SHARE: f32 = 0.7;

/// The embeddings of the statements of some rows of an index.
#[derive(Default)]
pub struct Statements(FxHashMap<usize, Vec<i8>>);

impl Statements {
    /// Embeds the statements of the best seeds of `shortlists`, and caches them under `name`.
    pub fn embed<'s>(
        index: &Index,
        store: &EmbeddingStore,
        name: &str,
        shortlists: impl IntoIterator<Item = &'s Shortlist>,
        progress: &dyn Progress,
    ) -> Result<Self> {
        let mut rows = Vec::from_iter(shortlists.into_iter().flat_map(Shortlist::best_rows));
        rows.sort_unstable();
        rows.dedup();
        let texts = rows.iter().map(|&row| index.statements.text(row)).collect();
        let group = Group::new(format!("statements for {name}"), texts);
        let vectors = store.one(group, "Embedding the nearest statements", progress)?;
        Ok(Self(rows.into_iter().zip(vectors.rows().map(<[_]>::to_vec)).collect()))
    }
}

/// How near one member of a [`Shortlist`] is to the query.
#[derive(Clone)]
pub struct Nearness {
    /// The signals that chose the member.
    pub signals: Signals,
    /// The embedding of the member's statement and its cosine, once that is known.
    pub statement: Option<(Vec<i8>, f32)>,
}

/// The theorem graph for a query.
pub struct Shortlist {
    /// The theorems and their premises.
    pub graph: TheoremGraph,
    /// How near each member is.
    pub nearness: Vec<Nearness>,
    /// The weights that chose the members.
    pub weights: Weights,
}

impl Shortlist {
    /// The graph around the theorems of `index` that are nearest to `query`: at least `count`.
    pub fn new(
        library: &Library,
        index: &Index,
        query: &Query,
        weights: Weights,
        count: usize,
    ) -> Self {
        Self::around(index, query, weights, |own| {
            TheoremGraph::grow(library, index, own, SEEDS.max(count))
        })
    }

    /// The graph that `choose` makes from the own scores for `query`.
    pub fn around(
        index: &Index,
        query: &Query,
        weights: Weights,
        choose: impl FnOnce(&[f32]) -> TheoremGraph,
    ) -> Self {
        let all = query.signals(index);
        let graph = choose(&weights.own(index, &all));
        let nearness = |&row: &usize| Nearness { signals: all[row], statement: None };
        Self { nearness: graph.members.iter().map(nearness).collect(), graph, weights }
    }

    fn best_rows(&self) -> impl Iterator<Item = usize> {
        self.graph.members.iter().take(self.graph.seeds.min(SEEDS)).copied()
    }

    /// Corrects the own scores of the best seeds by the embeddings of their `statements`.
    pub fn read(&mut self, query: &Query, statements: &Statements) {
        let (vector, weight) = (query.vector(), STATEMENT_SHARE * (1.0 - self.weights.keywords));
        for (member, row) in Vec::from_iter(self.best_rows()).into_iter().enumerate() {
            let Some(statement) = statements.0.get(&row) else { continue };
            let (nearness, cosine) = (&mut self.nearness[member], cosine(statement, &vector));
            self.graph.own[member] += weight * (cosine - nearness.signals[0]);
            nearness.statement = Some((statement.clone(), cosine));
        }
    }

    /// The best `count` members, with their scores by the formula.
    pub fn ranked(&self, count: usize) -> Vec<(usize, f32)> {
        self.graph.ranked(self.weights.graph, count)
    }
}
