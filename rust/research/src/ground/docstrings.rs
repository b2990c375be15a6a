//! Measures retrieval by hiding all docstrings, and using each one as the query for its theorem.

use interesting_base::progress::Progress;
use interesting_llm::embed::Embedder;
use interesting_project::Project;
use interesting_scoring::library::{Library, ModuleId};
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use serde::Serialize;

use super::encoder::Encoder;
use super::entries::Kind;
use super::hits::hits_at;
use super::index::{Docstrings, Index};
use super::query::{Query, Weights};
use super::shortlist::{Shortlist, Statements};
use super::store::EmbeddingStore;
use super::theorems::{SEEDS, TheoremGraph};
use crate::error::{Error, Result};

/// The values of [`Weights::graph`] in the grid search.
const GRAPH_WEIGHTS: [f32; 5] = [0.0, 0.1, 0.2, 0.3, 0.4];

/// A docstring with fewer words than this is not used as a query.
pub(super) const MIN_QUERY_WORDS: usize = 4;

/// A method's name, and which weights it allows.
type MethodFilter = (&'static str, fn(Weights) -> bool);

const METHODS: [MethodFilter; 9] = [
    ("keywords", |w| is_plain(w) && w.keywords == 1.0 && w.graph == 0.0),
    ("embeddings", |w| is_plain(w) && w.keywords == 0.0 && w.graph == 0.0),
    ("embeddings and graph", |w| is_plain(w) && w.keywords == 0.0 && w.graph > 0.0),
    ("embeddings and keywords", |w| is_plain(w) && is_mixed(w) && w.graph == 0.0),
    ("all three", |w| is_plain(w) && is_mixed(w) && w.graph > 0.0),
    ("with names", |w| is_mixed(w) && w.names > 0.0 && w.formulas == 0.0 && w.prior == 0.0),
    ("with names and formulas", |w| is_mixed(w) && w.formulas > 0.0 && w.prior == 0.0),
    ("with the prior too", |w| is_mixed(w) && w.formulas > 0.0 && w.prior > 0.0),
    ("with no embeddings", |w| w == Weights::KEYWORDS),
];

fn is_plain(weights: Weights) -> bool {
    weights.names == 0.0
}

fn is_mixed(weights: Weights) -> bool {
    0.0 < weights.keywords && weights.keywords < 1.0
}

/// The weights of the own score in the grid search.
fn own_weights() -> Vec<Weights> {
    let plain = |keywords| Weights { keywords, ..Weights::SIMILARITY };
    let mut all = Vec::from([0.0, 0.1, 0.2, 0.3, 0.4, 0.6, 1.0].map(plain));
    for names in [0.3, 0.6, 0.9] {
        for formulas in [0.0, 0.6, 1.2, 1.8] {
            let with = |prior| Weights { names, formulas, prior, ..Weights::SHIPPED };
            all.extend([0.0, Weights::SHIPPED.prior].map(with));
        }
    }
    all.push(Weights::KEYWORDS);
    all
}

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

/// Whether `module` is in the half that weights are tuned and encoders are trained on. The
/// docstrings of one module are alike, so a module is wholly in one half.
pub(super) fn is_for_tuning(library: &Library, module: ModuleId) -> bool {
    library.path(module).bytes().fold(0, u8::wrapping_add).is_multiple_of(2)
}

/// The index of the chosen theorems without their docstrings, and for each docstring that can serve
/// as a query, its theorem's row and that query.
pub(super) fn hide(
    project: &Project,
    store: &EmbeddingStore,
    progress: &dyn Progress,
) -> Result<(Index, Vec<(usize, Query)>)> {
    let mut index = Index::read(project, Kind::Theorems, Docstrings::Hidden, progress)?;
    let hidden = index.embed(store, |_, _| (), progress)?;
    let mut occurrences = FxHashMap::<_, usize>::default();
    hidden
        .iter()
        .for_each(|(row, _)| *occurrences.entry(index.docstrings.text(*row)).or_default() += 1);
    let query = |(row, vector)| {
        let text = index.docstrings.text(row);
        let is_query = occurrences[text] == 1 && text.split(' ').count() >= MIN_QUERY_WORDS;
        is_query.then(|| {
            (row, Query { vectors: [vector].into_iter().collect(), ..Query::of_text(text) })
        })
    };
    let queries = hidden.into_iter().filter_map(query).collect();
    Ok((index, queries))
}

/// The place of `row` among the `ranked` members of `graph`, from 0.
fn rank_of(row: usize, graph: &TheoremGraph, ranked: Vec<(usize, f32)>) -> Option<usize> {
    ranked.iter().position(|&(member, _)| graph.row(member) == row)
}

/// Tunes the weights on half of the chosen modules, and measures H@k on the other half: of each
/// formula, and of the `encoder`.
pub fn measure(
    project: &Project,
    embedder: &Embedder,
    encoder: Option<&Encoder>,
    progress: &dyn Progress,
) -> Result<Retrieval> {
    let (library, store) = (project.library(), &EmbeddingStore::new(embedder, &project.cache));
    let (index, queries) = &hide(project, store, progress)?;
    let is_tuning =
        |(row, _): &(usize, _)| is_for_tuning(library, library.module_of(index.nodes[*row]));
    let tuning_queries = queries.iter().filter(|query| is_tuning(query)).count();
    if tuning_queries == 0 || tuning_queries == queries.len() {
        return Err(Error::TooFew("theorem with a docstring in one of their two halves"));
    }
    let shortlist =
        |(_, query): &(_, Query)| Shortlist::new(library, index, query, Weights::SHIPPED, SEEDS);
    let mut shortlists: Vec<_> = queries.par_iter().map(shortlist).collect();
    let statements = Statements::embed(index, store, "docstrings", &shortlists, progress)?;

    // For each query: its rank with each point of the grid, by the formula, and by the encoder.
    progress.stage("Searching", queries.len());
    let own_weights = own_weights();
    let ranks_of = |((row, query), shortlist): (&(usize, Query), &mut Shortlist)| {
        progress.check_cancelled()?;
        let (signals, mut ranks) = (query.signals(index), Vec::new());
        let rank = |graph: &TheoremGraph, ranked| rank_of(*row, graph, ranked);
        for weights in &own_weights {
            let graph = TheoremGraph::grow(library, index, &weights.own(index, &signals), SEEDS);
            ranks.extend(GRAPH_WEIGHTS.map(|weight| rank(&graph, graph.ranked(weight, SEEDS))));
        }
        shortlist.read(query, &statements);
        ranks.push(rank(&shortlist.graph, shortlist.ranked(SEEDS)));
        progress.step();
        Ok(ranks)
    };
    let mut ranks: Vec<_> =
        queries.par_iter().zip(&mut shortlists).map(ranks_of).collect::<Result<_>>()?;
    if let Some(encoder) = encoder {
        progress.stage("Running the encoder", queries.len());
        for (((row, query), shortlist), ranks) in queries.iter().zip(&shortlists).zip(&mut ranks) {
            progress.check_cancelled()?;
            let ranked = encoder.ranked(library, index, query, shortlist, SEEDS)?;
            ranks.push(rank_of(*row, &shortlist.graph, ranked));
            progress.step();
        }
    }

    let method = |name, weights, position: usize| {
        let hits = |k, tuning| {
            let half = queries.iter().zip(&ranks).filter(|pair| is_tuning(pair.0) == tuning);
            hits_at(k, &Vec::from_iter(half.map(|(_, ranks)| ranks[position])))
        };
        let [h1, h10, h100] = [1, 10, 100].map(|k| hits(k, false));
        Method { name, weights, tuning_h10: hits(10, true), h1, h10, h100 }
    };
    let grid =
        own_weights.iter().flat_map(|&own| GRAPH_WEIGHTS.map(|graph| Weights { graph, ..own }));
    let grid = Vec::from_iter(grid);
    let tuned = |(name, allows): MethodFilter| {
        let tried = grid.iter().enumerate().filter(|pair| allows(*pair.1));
        let tried = tried.map(|(position, &weights)| method(name, weights, position));
        tried.min_by(|a, b| b.tuning_h10.total_cmp(&a.tuning_h10))
    };
    let mut methods = Vec::from_iter(METHODS.into_iter().filter_map(tuned));
    methods.push(method("the formula", Weights::SHIPPED, grid.len()));
    methods.push(method("as shipped", Weights::SHIPPED, ranks[0].len() - 1));
    Ok(Retrieval {
        theorems: index.nodes.len(),
        tuning_queries,
        queries: queries.len() - tuning_queries,
        methods,
    })
}
