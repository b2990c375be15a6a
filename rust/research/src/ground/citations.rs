//! The citation graph: a paper, the work that it cites, and the citations among that work.

use super::keywords::{Keywords, terms};
use super::paper::Paper;
use super::propagate::{Pooling, propagate, top_indices};

/// The maximum number of references in a citation graph.
pub const MAX_CITED: usize = 30;

/// The weight w in `x = (1 − w) · own + w · mean(neighbours)`.
const NEIGHBOUR_WEIGHT: f32 = 0.3;

/// Added to the keyword score of an influential reference. Keyword scores are at most 1, so these
/// references rank above all others.
const INFLUENTIAL_BONUS: f32 = 2.0;

/// A paper and its references, with the citations among them.
pub struct CitationGraph {
    /// The paper at index 0, and then the chosen references.
    pub papers: Vec<Paper>,
    /// How many cited papers there were to choose from.
    pub candidates: usize,
}

impl CitationGraph {
    /// The graph of `paper` and at most [`MAX_CITED`] of `cited`. Influential references are chosen
    /// first, and then those with the highest keyword score for `paper`.
    pub fn new(paper: Paper, mut cited: Vec<Paper>) -> Self {
        cited.retain(|other| !other.is(&paper));
        let mut indices = Vec::from_iter(0..cited.len());
        if cited.len() > MAX_CITED {
            let documents = cited.iter().map(|other| Vec::from_iter(terms(&other.text())));
            let mut scores = Keywords::new(&documents.collect()).scores(&paper.text());
            scores
                .iter_mut()
                .zip(&cited)
                .for_each(|(s, p)| *s += INFLUENTIAL_BONUS * f32::from(p.influential));
            indices = top_indices(&scores, MAX_CITED);
            indices.sort_unstable();
        }
        let chosen = indices.into_iter().map(|index| cited[index].clone());
        Self { papers: [paper].into_iter().chain(chosen).collect(), candidates: cited.len() }
    }

    /// The indices of the papers that the paper at `index` cites.
    pub fn cited_by(&self, index: usize) -> impl Iterator<Item = usize> {
        let cites = move |other: usize| index == 0 || self.papers[index].cites(&self.papers[other]);
        (1..self.papers.len()).filter(move |&other| other != index && cites(other))
    }

    /// The pairs (citing, cited), as indices.
    pub fn edges(&self) -> Vec<(usize, usize)> {
        let of = |from| self.cited_by(from).map(move |to| (from, to));
        (0..self.papers.len()).flat_map(of).collect()
    }

    /// Each paper's weight in the query: its coefficient in the value of paper 0 after propagation
    /// along the citations. The weights sum to 1.
    pub fn weights(&self) -> Vec<f32> {
        let indices = 0..self.papers.len();
        let edges = self.edges();
        let only = |one| Vec::from_iter(indices.clone().map(|index| f32::from(index == one)));
        indices
            .clone()
            .map(|index| propagate(&only(index), &edges, NEIGHBOUR_WEIGHT, Pooling::Mean)[0])
            .collect()
    }
}
