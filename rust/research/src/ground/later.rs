//! Measures foresight: does what is made of a paper before a cut-off find the later papers that cite it?

use interesting_base::progress::{NoProgress, Progress};
use interesting_base::statistics::mean;
use interesting_base::text::list;
use interesting_llm::chat::Client;
use interesting_search::language_model::ModelError;
use rustc_hash::FxHashMap;
use serde::Serialize;

use super::Ground;
use super::citations::Citations;
use super::date::Date;
use super::hits::{gap, hits_at};
use super::paper::Paper;
use super::vectors::Vectors;
use crate::error::{Error, Result};

/// How many papers that are no targets Gap is taken against.
const NEGATIVES: usize = 500;

/// How many theorems an anchor is grounded in.
const THEOREMS: usize = 20;

/// What is searched with: the three vectors of a grounding, and a model's claim.
const QUERIES: [&str; 4] =
    ["the paper alone", "with its citations", "with both graphs", "the model's claim"];

/// Papers, parted by a date.
pub struct Pool {
    known: Vec<Paper>,
    later: Vec<Paper>,
    /// The place of each known paper that later ones cite, and their places.
    anchors: Vec<(usize, Vec<usize>)>,
    places: FxHashMap<String, usize>,
}

/// H@k.
#[derive(Serialize)]
#[allow(missing_docs, reason = "each is defined in docs/ground.md")]
pub struct Hits {
    pub k: usize,
    pub share: f64,
}

/// The measures of one kind of query.
#[derive(Serialize)]
#[allow(missing_docs, reason = "each is defined in docs/ground.md")]
pub struct Query {
    pub name: &'static str,
    pub hits: Vec<Hits>,
    pub gap: f64,
}

/// All measures.
#[derive(Serialize)]
#[allow(missing_docs, reason = "each is defined in docs/ground.md")]
pub struct Foresight {
    pub anchors: usize,
    pub pool: usize,
    pub unanswered: usize,
    pub queries: Vec<Query>,
}

/// The places of what `paper` cites, each once.
fn cited(places: &FxHashMap<String, usize>, paper: &Paper) -> Vec<usize> {
    let mut all = Vec::from_iter(paper.references.iter().filter_map(|id| places.get(id).copied()));
    all.sort_unstable();
    all.dedup();
    all
}

impl Pool {
    /// Parts `papers` at the end of `cutoff`. An anchor is cited by at least `citers` later papers.
    pub fn new(
        papers: Vec<Paper>,
        cutoff: Date,
        citers: usize,
        warnings: &mut Vec<String>,
    ) -> Result<Self> {
        let (mut known, mut later, mut vague) = (Vec::new(), Vec::new(), Vec::new());
        for paper in papers {
            match paper.date.and_then(|date| date.is_after(cutoff)) {
                Some(true) => later.push(paper),
                Some(false) => known.push(paper),
                None => vague.push(paper.label()),
            }
        }
        let undated = (!vague.is_empty()).then(|| {
            format!("left out, for want of a date that is clearly before or after {cutoff}, with the year first: {}.", list(&vague))
        });
        let ids = known
            .iter()
            .enumerate()
            .flat_map(|(n, paper)| paper.ids.iter().map(move |id| (id.clone(), n)));
        let (places, mut targets) = (ids.collect(), vec![Vec::new(); known.len()]);
        for (place, paper) in later.iter().enumerate() {
            cited(&places, paper).into_iter().for_each(|anchor| targets[anchor].push(place));
        }
        let is_anchor =
            |(_, targets): &(_, Vec<_>)| (citers.max(1)..later.len()).contains(&targets.len());
        let anchors = Vec::from_iter(targets.into_iter().enumerate().filter(is_anchor));
        if anchors.is_empty() {
            return Err(Error::Paper(format!(
                "of the {} papers up to {cutoff}, none is cited by at least {citers} but not all of the {} \
                 later ones. Give each paper a `date`, an `id`, and the ids that it cites as `references`.{}",
                known.len(),
                later.len(),
                undated.map(|note| format!(" Some were {note}")).unwrap_or_default()
            )));
        }
        warnings.extend(undated);
        Ok(Self { known, later, anchors, places })
    }

    /// The citation graph of each anchor, which holds nothing from after the cut-off.
    pub fn graphs(&self) -> impl Iterator<Item = Citations> {
        self.anchors.iter().map(|&(anchor, _)| {
            let cited = cited(&self.places, &self.known[anchor]).into_iter();
            Citations::new(
                self.known[anchor].clone(),
                cited.map(|n| self.known[n].clone()).collect(),
            )
        })
    }

    /// The rank of the best of `targets` for `query`, and the gap.
    fn judge(
        &self,
        pool: &Vectors,
        query: &[i8],
        targets: &[usize],
        seed: u64,
    ) -> (Option<usize>, f64) {
        let cosines = pool.cosines(query);
        let others = (0..self.later.len()).filter(|place| targets.binary_search(place).is_err());
        let best = targets.iter().map(|&target| cosines[target]).fold(f32::MIN, f32::max);
        let rank = others.clone().filter(|&other| cosines[other] >= best).count();
        let negatives = fastrand::Rng::with_seed(seed).choose_multiple(others, NEGATIVES);
        (Some(rank), gap(&cosines, targets, &negatives))
    }

    /// H@k for each of `ks`, and Gap.
    pub fn measure(
        &self,
        (ground, client): (&Ground, Option<&Client>),
        (ks, seed): (&[usize], u64),
        progress: &dyn Progress,
    ) -> Result<Foresight> {
        let texts = Vec::from_iter(self.later.iter().map(Paper::text));
        let pool = ground.store.papers("pool".into(), &texts, progress)?;
        let mut judged = vec![Vec::new(); QUERIES.len() - usize::from(client.is_none())];
        let mut unanswered = 0;
        progress.stage("Grounding the anchors", self.anchors.len());
        for (citations, (_, targets)) in self.graphs().zip(&self.anchors) {
            let grounding = ground.of(&citations, THEOREMS, &NoProgress)?;
            let judge = |query: &[i8]| self.judge(&pool, query, targets, seed);
            judged
                .iter_mut()
                .zip(&grounding.vectors)
                .for_each(|(all, query)| all.push(judge(query)));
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
                    claim.map(|claim| ground.store.once(&claim.text, progress)).transpose()?;
                judged[QUERIES.len() - 1].push(vector.map_or((None, 0.0), |vector| judge(&vector)));
            }
            progress.step();
        }
        let query = |(all, name): (Vec<(_, f64)>, _)| {
            let (ranks, gaps): (Vec<_>, Vec<_>) = all.into_iter().unzip();
            let hits = ks.iter().map(|&k| Hits { k, share: hits_at(k, &ranks) }).collect();
            Query { name, hits, gap: mean(gaps.into_iter()) }
        };
        let queries = judged.into_iter().zip(QUERIES).map(query).collect();
        Ok(Foresight { anchors: self.anchors.len(), pool: self.later.len(), unanswered, queries })
    }
}
