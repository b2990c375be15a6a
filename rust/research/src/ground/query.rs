//! What is searched for, and how near each row of an index is to it.

use serde::Serialize;

use super::citations::CitationGraph;
use super::formulas::{formula_terms, formulas_in};
use super::index::Index;
use super::naming::name_words;
use super::vectors::{Vectors, weighted_sum};

/// The BM25 score of formulas that counts as 1. It is not relative to the best, since a formula
/// that matches nothing well should count for little.
const FORMULA_SCALE: f32 = 20.0;

/// The weights in a declaration's score.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Weights {
    /// The weight k in `own = (1 − k) · cosine + k · keywords + n · name + f · formulas + p · prior`.
    pub keywords: f32,
    /// The weight n.
    pub names: f32,
    /// The weight f.
    pub formulas: f32,
    /// The weight p.
    pub prior: f32,
    /// The weight g in `score = (1 − g) · own + g · max(neighbours)`.
    pub graph: f32,
}

impl Weights {
    /// The weights for the similarity of texts alone.
    pub const SIMILARITY: Self =
        Self { keywords: 0.2, names: 0.0, formulas: 0.0, prior: 0.0, graph: 0.4 };

    /// The default weights. `docs/ground.md` says how they were chosen.
    pub const SHIPPED: Self =
        Self { keywords: 0.2, names: 0.6, formulas: 1.2, prior: 0.2, graph: 0.1 };

    /// The weights without embeddings.
    pub const KEYWORDS: Self =
        Self { keywords: 1.0, names: 2.0, formulas: 4.0, prior: 0.6, graph: 0.1 };

    /// The own score of each row of `index`.
    pub fn own(self, index: &Index, signals: &[Signals]) -> Vec<f32> {
        let own = |(&[cosine, keywords, name, formulas], prior): (&Signals, &f32)| {
            let text = cosine + self.keywords * (keywords - cosine);
            text + self.names * name + self.formulas * formulas + self.prior * prior
        };
        signals.iter().zip(&index.priors).map(own).collect()
    }
}

/// How near a declaration is to a query: the cosine of the embeddings, or 0 without them, and the
/// keyword scores of its text, of its name and of its formulas.
pub type Signals = [f32; 4];

/// A graph of texts. The first is what is asked about, and the others are what it cites.
pub struct Query {
    /// The texts.
    pub texts: Vec<String>,
    /// The pairs (citing, cited), as indices of `texts`.
    pub citations: Vec<(usize, usize)>,
    /// Each text's weight in the query. They sum to 1.
    pub weights: Vec<f32>,
    /// Each text's embedding. There are none in a search by keywords.
    pub vectors: Vectors,
}

impl Query {
    /// The query for one text, which has no embedding yet.
    pub fn of_text(text: &str) -> Self {
        let (citations, vectors) = Default::default();
        Self { texts: vec![text.into()], citations, weights: vec![1.0], vectors }
    }

    /// The query for a paper and its references, which have no embeddings yet.
    pub fn of_papers(graph: &CitationGraph) -> Self {
        Self {
            texts: graph.papers.iter().map(|paper| paper.text()).collect(),
            citations: graph.edges(),
            weights: graph.weights(),
            vectors: Vectors::default(),
        }
    }

    /// The weighted mix of the texts' embeddings.
    pub fn vector(&self) -> Vec<i8> {
        weighted_sum(self.vectors.rows().zip(self.weights.iter().copied()))
    }

    /// How near each row of `index` is.
    pub fn signals(&self, index: &Index) -> Vec<Signals> {
        let mut signals = vec![Signals::default(); index.nodes.len()];
        let mut add = |at: usize, weight: f32, values: Vec<f32>| {
            signals.iter_mut().zip(values).for_each(|(all, value)| all[at] += weight * value);
        };
        if self.vectors.rows().next().is_some() {
            add(0, 1.0, index.vectors.cosines(&self.vector()));
        }
        for (text, &weight) in self.texts.iter().zip(&self.weights) {
            add(1, weight, index.keywords.scores(text));
            add(2, weight, index.name_keywords.scores(&name_words(text)));
            let terms = Vec::from_iter(formulas_in(text).flat_map(formula_terms));
            if !terms.is_empty() {
                add(3, weight / FORMULA_SCALE, index.formula_keywords().bm25(terms));
            }
        }
        signals
    }
}
