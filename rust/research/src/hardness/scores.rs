//! Scores the references, and a batch of statements against them.

use interesting_base::progress::Progress;
use interesting_llm::embed::{self, Embedder, cosine};
use rayon::prelude::*;
use rustc_hash::FxHashSet;
use serde::Serialize;

use super::estimate::estimate;
use super::features::argmax;
use super::input::Statement;
use super::{
    Distribution, Domain, DomainCheck, Hardness, Reference, Theta, Verdict, normalize_notation,
};
use crate::error::Result;

/// Estimates count as different if they differ after being multiplied by this and rounded.
const ROUNDING_SCALE: f64 = 1e3;

/// A reference conjecture, with its scores among the other references.
#[derive(Serialize)]
#[allow(missing_docs, reason = "docs/hardness.md explains the JSON")]
pub struct ScoredReference<'a> {
    pub name: &'a str,
    pub statement: &'a str,
    pub theta: Theta,
    #[serde(flatten)]
    pub hardness: Hardness,
    pub d2_left_out: f64,
    pub ceiling: bool,
    pub position: [f64; 2],
}

/// A statement, with its estimated features and its scores against the references.
#[derive(Serialize)]
#[allow(missing_docs, reason = "docs/hardness.md explains the JSON")]
pub struct Conjecture<'a> {
    #[serde(flatten)]
    pub source: &'a Statement,
    pub theta: Theta,
    #[serde(flatten)]
    pub hardness: Hardness,
    pub closest: &'a str,
    pub hybrid_similarity: f64,
    pub in_domain: bool,
    #[serde(flatten)]
    pub verdict: Verdict,
    pub position: [f64; 2],
    pub batch: Option<InBatch>,
}

/// A statement's scores against the other statements of the same run.
#[derive(Serialize)]
pub struct InBatch {
    #[serde(flatten)]
    pub hardness: Hardness,
    pub position: [f64; 2],
}

/// A proved result, which is drawn on the map but not scored.
#[derive(Serialize)]
#[allow(missing_docs, reason = "docs/hardness.md explains the JSON")]
pub struct Theorem<'a> {
    #[serde(flatten)]
    pub source: &'a Statement,
    pub theta: Theta,
    pub domain: Domain,
    pub position: [f64; 2],
}

/// Every score that `hardness` reports.
#[derive(Serialize)]
#[allow(missing_docs, reason = "docs/hardness.md explains the JSON")]
pub struct Scores<'a> {
    pub reference: Vec<ScoredReference<'a>>,
    pub conjectures: Vec<Conjecture<'a>>,
    pub theorems: Vec<Theorem<'a>>,
    pub explained: [f64; 2],
    pub batch_explained: Option<[f64; 2]>,
    pub embedder: Option<String>,
    pub guard: Option<DomainCheck>,
    #[serde(skip)]
    distribution: &'a Distribution,
}

impl<'a> Scores<'a> {
    /// Scores only the references, which needs no embedder.
    pub fn new(Reference { known, distribution }: &'a Reference) -> Self {
        let references = known.iter().enumerate().map(|(index, one)| {
            let mut others = Vec::from_iter(known.iter().map(|other| other.theta));
            others.remove(index);
            let hardness = distribution.score_member(&one.theta);
            ScoredReference {
                name: &one.name,
                statement: &one.statement,
                theta: one.theta,
                hardness: if one.ceiling {
                    Hardness { upsilon: 1.0, ..hardness }
                } else {
                    hardness
                },
                d2_left_out: Distribution::of(&others).d2(&one.theta),
                ceiling: one.ceiling,
                position: distribution.position(&one.theta),
            }
        });
        Self {
            reference: references.collect(),
            conjectures: Vec::new(),
            theorems: Vec::new(),
            explained: distribution.explained(),
            batch_explained: None,
            embedder: None,
            guard: None,
            distribution,
        }
    }

    /// Scores `conjectures`, and places `theorems` on the map. The embedder is loaded only if there
    /// is a statement. Returns the scores, and the embedder's warnings.
    pub fn of_statements(
        reference: &'a Reference,
        conjectures: &'a [Statement],
        theorems: &'a [Statement],
        embedder: &embed::EmbedderOptions,
        progress: &dyn Progress,
    ) -> Result<(Self, Vec<String>)> {
        let mut scores = Self::new(reference);
        if conjectures.is_empty() && theorems.is_empty() {
            return Ok((scores, Vec::new()));
        }
        let embedder = embedder.open(progress)?;
        scores.add_statements(conjectures, theorems, &embedder, progress)?;
        Ok((scores, embedder.warnings))
    }

    /// Estimates the features of `conjectures` and `theorems`, and scores the conjectures.
    fn add_statements(
        &mut self,
        conjectures: &'a [Statement],
        theorems: &'a [Statement],
        embedder: &Embedder,
        progress: &dyn Progress,
    ) -> Result<()> {
        let texts = self.reference.iter().map(|known| known.statement);
        let mut texts = Vec::from_iter(
            texts.map(normalize_notation).chain(DomainCheck::elsewhere().map(normalize_notation)),
        );
        let fixed = texts.len();
        texts.extend(
            conjectures.iter().chain(theorems).map(|one| normalize_notation(&one.statement)),
        );
        let vectors =
            embedder.embed(&Vec::from_iter(texts.iter().map(String::as_str)), progress)?;
        let (fixed, new) = vectors.split_at(fixed);
        let (known, elsewhere) = fixed.split_at(self.reference.len());
        let cosines = |one: &Vec<f32>, all: &[Vec<f32>]| {
            Vec::from_iter(all.iter().map(|other| f64::from(cosine(one, other))))
        };
        let baseline = elsewhere.iter().map(|one| argmax(cosines(one, known)).1);
        let guard = DomainCheck::new(&Vec::from_iter(baseline));
        let thetas = Vec::from_iter(self.reference.iter().map(|known| known.theta));
        let assess = |one| {
            let similarities = cosines(one, known);
            (estimate(&similarities, &thetas), guard.judge(&similarities, &cosines(one, elsewhere)))
        };
        let mut found = new.par_iter().map(assess).collect::<Vec<_>>().into_iter();
        for (source, (estimate, verdict)) in conjectures.iter().zip(&mut found) {
            self.conjectures.push(Conjecture {
                source,
                theta: estimate.theta,
                hardness: self.distribution.score_new_point(&estimate.theta),
                closest: self.reference[estimate.closest].name,
                hybrid_similarity: estimate.hybrid_similarity,
                in_domain: verdict.domain != Domain::Out,
                verdict,
                position: self.distribution.position(&estimate.theta),
                batch: None,
            });
        }
        for (source, (estimate, Verdict { domain, .. })) in theorems.iter().zip(found) {
            let (theta, position) =
                (estimate.from_text, self.distribution.position(&estimate.from_text));
            self.theorems.push(Theorem { source, theta, domain, position });
        }
        (self.embedder, self.guard) = (Some(embedder.identity().into()), Some(guard));
        self.score_within_batch();
        Ok(())
    }

    /// Scores the conjectures against each other, leaving out those outside the domain.
    fn score_within_batch(&mut self) {
        let members = Vec::from_iter(self.conjectures.iter_mut().filter(|one| one.in_domain));
        let thetas = Vec::from_iter(members.iter().map(|one| one.theta));
        let rounded = |theta: &Theta| theta.map(|score| (score * ROUNDING_SCALE).round() as i64);
        if FxHashSet::from_iter(thetas.iter().map(rounded)).len() < Distribution::MIN_MEMBERS {
            return;
        }
        let distribution = Distribution::of(&thetas);
        for one in members {
            let (hardness, position) =
                (distribution.score_member(&one.theta), distribution.position(&one.theta));
            one.batch = Some(InBatch { hardness, position });
        }
        self.batch_explained = Some(distribution.explained());
    }
}
