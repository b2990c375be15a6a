//! The citation graph: a paper, the work that it cites, and the citations among that work.

use super::context::{Pooling, best, spread};
use super::keywords::{Keywords, terms};
use super::paper::Paper;

/// The most cited papers in a graph.
pub const MOST_CITED: usize = 30;

/// The share of its neighbours in what a paper is taken to say.
const SHARE: f32 = 0.3;

/// A paper, and then those that it cites.
pub struct Citations {
    /// The papers.
    pub papers: Vec<Paper>,
    /// How many cited papers there were to choose from.
    pub candidates: usize,
}

impl Citations {
    /// `paper` with at most [`MOST_CITED`] of `cited`: the influential ones, and then those that share
    /// the most keywords with it.
    pub fn new(paper: Paper, mut cited: Vec<Paper>) -> Self {
        cited.retain(|other| !other.is(&paper));
        let mut places = Vec::from_iter(0..cited.len());
        if cited.len() > MOST_CITED {
            let documents = cited.iter().map(|other| Vec::from_iter(terms(&other.text())));
            let mut scores = Keywords::new(&documents.collect()).scores(&paper.text());
            scores.iter_mut().zip(&cited).for_each(|(s, p)| *s += 2.0 * f32::from(p.influential));
            places = best(&scores, MOST_CITED);
            places.sort_unstable();
        }
        let chosen = places.into_iter().map(|place| cited[place].clone());
        Self { papers: [paper].into_iter().chain(chosen).collect(), candidates: cited.len() }
    }

    /// The places of the cited papers that the one at `place` cites.
    pub fn cited_by(&self, place: usize) -> impl Iterator<Item = usize> {
        let cites = move |other: usize| place == 0 || self.papers[place].cites(&self.papers[other]);
        (1..self.papers.len()).filter(move |&other| other != place && cites(other))
    }

    /// How much of each paper reaches the first, once context has passed along the citations. They add
    /// up to 1.
    pub fn weights(&self) -> Vec<f32> {
        let places = 0..self.papers.len();
        let edges = places.clone().flat_map(|from| self.cited_by(from).map(move |to| (from, to)));
        let edges = Vec::from_iter(edges);
        let only = |one| Vec::from_iter(places.clone().map(|place| f32::from(place == one)));
        places.clone().map(|place| spread(&only(place), &edges, SHARE, Pooling::Mean)[0]).collect()
    }
}
