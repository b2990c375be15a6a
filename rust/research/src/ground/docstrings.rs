//! Measures retrieval by hiding all docstrings, and using each one as the query for its theorem.

use interesting_base::progress::Progress;
use interesting_llm::embed::Embedder;
use interesting_project::Project;
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use serde::Serialize;

use super::hits::hits_at;
use super::index::{HiddenDocstring, Index};
use super::store::EmbeddingStore;
use super::theorems::{SEEDS, TheoremGraph, Weights};
use crate::error::{Error, Result};

/// The values of [`Weights::keywords`] in the grid search.
const KEYWORD_WEIGHTS: [f32; 7] = [0.0, 0.1, 0.2, 0.3, 0.4, 0.6, 1.0];
const GRAPH_WEIGHTS: [f32; 6] = [0.0, 0.1, 0.2, 0.3, 0.4, 0.5];

/// A docstring with fewer words than this is not used as a query.
const MIN_QUERY_WORDS: usize = 4;

/// A method's name, and which weights it allows.
type MethodFilter = (&'static str, fn(Weights) -> bool);

const METHODS: [MethodFilter; 6] = [
    ("keywords", |w| w.keywords == 1.0 && w.graph == 0.0),
    ("embeddings", |w| w.keywords == 0.0 && w.graph == 0.0),
    ("embeddings and graph", |w| w.keywords == 0.0 && w.graph > 0.0),
    ("embeddings and keywords", |w| 0.0 < w.keywords && w.keywords < 1.0 && w.graph == 0.0),
    ("all three", |w| 0.0 < w.keywords && w.keywords < 1.0 && w.graph > 0.0),
    ("as shipped", |w| w == Weights::SHIPPED),
];

/// A retrieval method, with its best weights on the tuning half and its H@k on the test half.
#[derive(Serialize)]
#[allow(missing_docs, reason = "each is defined in docs/ground.md")]
pub struct Method {
    pub name: &'static str,
    pub weights: Weights,
    pub tuning_h10: f64,
    pub h1: f64,
    pub h10: f64,
    pub h100: f64,
}

/// H@k of each method, with the numbers of theorems searched and of queries.
#[derive(Serialize)]
#[allow(missing_docs, reason = "each is defined in docs/ground.md")]
pub struct Retrieval {
    pub theorems: usize,
    pub tuning_queries: usize,
    pub queries: usize,
    pub methods: Vec<Method>,
}

/// The rank of the theorem that `query` documents, for each pair of keyword and graph weights.
fn ranks(project: &Project, index: &Index, query: &HiddenDocstring) -> Vec<Option<usize>> {
    let (cosines, words) =
        (index.vectors.cosines(&query.vector), index.keywords.scores(&query.text));
    let with = |keywords| {
        let own = Weights { keywords, graph: 0.0 }.own(&cosines, &words);
        let theorems = TheoremGraph::grow(project.library(), index, &own, SEEDS);
        GRAPH_WEIGHTS.map(|graph| {
            let ranked = theorems.ranked(Weights { keywords, graph }, SEEDS);
            ranked.iter().position(|&(member, _)| theorems.row(member) == query.row)
        })
    };
    KEYWORD_WEIGHTS.into_iter().flat_map(with).collect()
}

/// Tunes the weights on half of the chosen modules, and measures H@k on the other half.
pub fn measure(
    project: &Project,
    embedder: &Embedder,
    progress: &dyn Progress,
) -> Result<Retrieval> {
    let (index, hidden) = Index::hiding_docstrings(
        project,
        &EmbeddingStore::new(embedder, &project.cache),
        progress,
    )?;
    let mut occurrences = FxHashMap::<_, usize>::default();
    hidden.iter().for_each(|query| *occurrences.entry(&query.text).or_default() += 1);
    let is_query = |query: &&HiddenDocstring| {
        occurrences[&query.text] == 1 && query.text.split(' ').count() >= MIN_QUERY_WORDS
    };
    // The docstrings of one module are alike, so a module is wholly in one half.
    let is_tuning = |query: &&HiddenDocstring| {
        let path = project.library().path(project.library().module_of(index.nodes[query.row]));
        path.bytes().fold(0, u8::wrapping_add).is_multiple_of(2)
    };
    let (tuning, test): (Vec<_>, Vec<_>) = hidden.iter().filter(is_query).partition(is_tuning);
    if tuning.is_empty() || test.is_empty() {
        return Err(Error::TooFew("theorem with a docstring in one of their two halves"));
    }
    progress.stage("Searching", tuning.len() + test.len());
    let [tuning, test] = [tuning, test].map(|queries| -> Vec<_> {
        let all = queries.par_iter().map(|query| ranks(project, &index, query));
        all.inspect(|_| progress.step()).collect()
    });
    let hits = |k, half: &[Vec<_>], position: usize| {
        hits_at(k, &Vec::from_iter(half.iter().map(|ranks| ranks[position])))
    };
    let grid = KEYWORD_WEIGHTS
        .into_iter()
        .flat_map(|keywords| GRAPH_WEIGHTS.map(|graph| Weights { keywords, graph }));
    let method = |(name, allows): MethodFilter| {
        let tried = grid.clone().enumerate().filter(|pair| allows(pair.1));
        let tried =
            tried.map(|(position, weights)| (hits(10, &tuning, position), position, weights));
        let (tuning_h10, position, weights) = tried.min_by(|a, b| b.0.total_cmp(&a.0))?;
        let [h1, h10, h100] = [1, 10, 100].map(|k| hits(k, &test, position));
        Some(Method { name, weights, tuning_h10, h1, h10, h100 })
    };
    Ok(Retrieval {
        theorems: index.nodes.len(),
        tuning_queries: tuning.len(),
        queries: test.len(),
        methods: METHODS.into_iter().filter_map(method).collect(),
    })
}
