//! Measures retrieval on citations. Each *anchor*, a paper from before a cutoff date, is grounded
//! and used as a query. Its *targets* are the later papers that cite it.

use interesting_base::progress::{NoProgress, Progress};
use interesting_base::statistics::mean;
use interesting_base::text::list;
use interesting_llm::chat::Client;
use interesting_search::language_model::ModelError;
use rustc_hash::FxHashMap;
use serde::Serialize;

use super::citations::CitationGraph;
use super::date::Date;
use super::grounding::Retriever;
use super::hits::{gap, hits_at};
use super::paper::Paper;
use super::store::EmbeddingStore;
use super::vectors::Vectors;
use crate::error::{Error, Result};

/// How many later papers that do not cite the anchor are sampled as negatives for Gap.
const NEGATIVES: usize = 500;

/// How many related theorems are found for each anchor.
const THEOREMS: usize = 20;

/// The names of the queries: the three vectors of a grounding, and a language model's claim.
const QUERIES: [&str; 4] =
    ["the paper alone", "with its citations", "with both graphs", "the model's claim"];

/// Papers, split at a cutoff date.
pub struct Pool {
    earlier: Vec<Paper>,
    later: Vec<Paper>,
    /// Each anchor's index in `earlier`, with its targets' indices in `later`.
    anchors: Vec<(usize, Vec<usize>)>,
    indices: FxHashMap<String, usize>,
}

/// H@k for one k: the share of anchors that have a target in the top k.
#[derive(Serialize)]
#[allow(missing_docs, reason = "each is defined in docs/ground.md")]
pub struct Hits {
    pub k: usize,
    pub share: f64,
}

/// H@k and Gap for one kind of query.
#[derive(Serialize)]
#[allow(missing_docs, reason = "each is defined in docs/ground.md")]
pub struct Query {
    pub name: &'static str,
    pub hits: Vec<Hits>,
    pub gap: f64,
}

/// H@k and Gap for each kind of query.
#[derive(Serialize)]
#[allow(missing_docs, reason = "each is defined in docs/ground.md")]
pub struct CitationRetrieval {
    pub anchors: usize,
    pub pool: usize,
    pub unanswered: usize,
    pub queries: Vec<Query>,
}

/// The distinct indices of the papers that `paper` cites.
fn cited(indices: &FxHashMap<String, usize>, paper: &Paper) -> Vec<usize> {
    let mut all = Vec::from_iter(paper.references.iter().filter_map(|id| indices.get(id).copied()));
    all.sort_unstable();
    all.dedup();
    all
}

impl Pool {
    /// Splits `papers` at the end of `cutoff`. An anchor is an earlier paper that at least `citers`
    /// of the later papers cite, but not all of them.
    pub fn new(
        papers: Vec<Paper>,
        cutoff: Date,
        citers: usize,
        warnings: &mut Vec<String>,
    ) -> Result<Self> {
        let (mut earlier, mut later, mut ambiguous) = (Vec::new(), Vec::new(), Vec::new());
        for paper in papers {
            match paper.date.and_then(|date| date.is_after(cutoff)) {
                Some(true) => later.push(paper),
                Some(false) => earlier.push(paper),
                None => ambiguous.push(paper.label()),
            }
        }
        let undated = (!ambiguous.is_empty()).then(|| {
            format!("left out, for want of a date that is clearly before or after {cutoff}, with the year first: {}.", list(&ambiguous))
        });
        let ids = earlier
            .iter()
            .enumerate()
            .flat_map(|(n, paper)| paper.ids.iter().map(move |id| (id.clone(), n)));
        let (indices, mut targets) = (ids.collect(), vec![Vec::new(); earlier.len()]);
        for (index, paper) in later.iter().enumerate() {
            cited(&indices, paper).into_iter().for_each(|anchor| targets[anchor].push(index));
        }
        let is_anchor =
            |(_, targets): &(_, Vec<_>)| (citers.max(1)..later.len()).contains(&targets.len());
        let anchors = Vec::from_iter(targets.into_iter().enumerate().filter(is_anchor));
        if anchors.is_empty() {
            return Err(Error::Paper(format!(
                "of the {} papers up to {cutoff}, none is cited by at least {citers} but not all of the {} \
                 later ones. Give each paper a `date`, an `id`, and the ids that it cites as `references`.{}",
                earlier.len(),
                later.len(),
                undated.map(|note| format!(" Some were {note}")).unwrap_or_default()
            )));
        }
        warnings.extend(undated);
        Ok(Self { earlier, later, anchors, indices })
    }

    /// The citation graph of each anchor, without any paper from after the cutoff.
    pub fn graphs(&self) -> impl Iterator<Item = CitationGraph> {
        self.anchors.iter().map(|&(anchor, _)| {
            let cited = cited(&self.indices, &self.earlier[anchor]).into_iter();
            CitationGraph::new(
                self.earlier[anchor].clone(),
                cited.map(|n| self.earlier[n].clone()).collect(),
            )
        })
    }

    /// The rank, from 0, of the target that is nearest to `query`, and the query's Gap.
    fn rank_and_gap(
        &self,
        pool: &Vectors,
        query: &[i8],
        targets: &[usize],
        seed: u64,
    ) -> (Option<usize>, f64) {
        let cosines = pool.cosines(query);
        let others = (0..self.later.len()).filter(|index| targets.binary_search(index).is_err());
        let best = targets.iter().map(|&target| cosines[target]).fold(f32::MIN, f32::max);
        let rank = others.clone().filter(|&other| cosines[other] >= best).count();
        let negatives = fastrand::Rng::with_seed(seed).choose_multiple(others, NEGATIVES);
        (Some(rank), gap(&cosines, targets, &negatives))
    }

    /// Measures Gap, and H@k for each of `ks`, for each kind of query.
    pub fn measure(
        &self,
        retriever: &Retriever,
        store: &EmbeddingStore,
        client: Option<&Client>,
        ks: &[usize],
        seed: u64,
        progress: &dyn Progress,
    ) -> Result<CitationRetrieval> {
        let texts = Vec::from_iter(self.later.iter().map(Paper::text));
        let pool = store.papers("pool".into(), &texts, progress)?;
        let mut results = vec![Vec::new(); QUERIES.len() - usize::from(client.is_none())];
        let mut unanswered = 0;
        progress.stage("Grounding the anchors", self.anchors.len());
        for (citations, (_, targets)) in self.graphs().zip(&self.anchors) {
            let grounding = retriever.ground(&citations, THEOREMS, &NoProgress)?;
            let rank_and_gap = |query: &[i8]| self.rank_and_gap(&pool, query, targets, seed);
            results
                .iter_mut()
                .zip(&grounding.vectors)
                .for_each(|(all, query)| all.push(rank_and_gap(query)));
            if let Some(client) = client {
                let claim = match grounding.claims(&citations, client, 1, progress) {
                    Ok(mut claims) => claims.pop(),
                    Err(ModelError::Unusable(_)) => None,
                    Err(failure) => {
                        return Err(Error::Paper(format!("the language model: {failure}")));
                    }
                };
                unanswered += usize::from(claim.is_none());
                let vector =
                    claim.map(|claim| store.embed_uncached(&claim.text, progress)).transpose()?;
                results[QUERIES.len() - 1]
                    .push(vector.map_or((None, 0.0), |vector| rank_and_gap(&vector)));
            }
            progress.step();
        }
        let query = |(all, name): (Vec<(_, f64)>, _)| {
            let (ranks, gaps): (Vec<_>, Vec<_>) = all.into_iter().unzip();
            let hits = ks.iter().map(|&k| Hits { k, share: hits_at(k, &ranks) }).collect();
            Query { name, hits, gap: mean(gaps.into_iter()) }
        };
        let queries = results.into_iter().zip(QUERIES).map(query).collect();
        Ok(CitationRetrieval {
            anchors: self.anchors.len(),
            pool: self.later.len(),
            unanswered,
            queries,
        })
    }
}
