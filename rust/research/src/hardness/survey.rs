//! Puts the method together: every score of the references and of a batch of statements.

use interesting_base::progress::Progress;
use interesting_llm::embed::{Embedder, cosine};
use rayon::prelude::*;
use rustc_hash::FxHashSet;
use serde::Serialize;

use super::input::Statement;
use super::{Cloud, Domain, Guard, Reference, Standing, Theta, Verdict, estimate, largest, plain};
use crate::error::Result;

/// A member of the reference set.
#[derive(Serialize)]
#[allow(missing_docs, reason = "docs/hardness.md explains the JSON")]
pub struct Landmark<'a> {
    pub name: &'a str,
    pub statement: &'a str,
    pub theta: Theta,
    #[serde(flatten)]
    pub standing: Standing,
    pub d2_left_out: f64,
    pub ceiling: bool,
    pub position: [f64; 2],
}

/// A statement, placed among the references.
#[derive(Serialize)]
#[allow(missing_docs, reason = "docs/hardness.md explains the JSON")]
pub struct Conjecture<'a> {
    #[serde(flatten)]
    pub source: &'a Statement,
    pub theta: Theta,
    #[serde(flatten)]
    pub standing: Standing,
    pub closest: &'a str,
    pub hybrid_similarity: f64,
    pub in_domain: bool,
    #[serde(flatten)]
    pub verdict: Verdict,
    pub position: [f64; 2],
    pub batch: Option<InBatch>,
}

/// A statement among the others of its batch.
#[derive(Serialize)]
pub struct InBatch {
    #[serde(flatten)]
    pub standing: Standing,
    pub position: [f64; 2],
}

/// A proved result, which is only drawn.
#[derive(Serialize)]
#[allow(missing_docs, reason = "docs/hardness.md explains the JSON")]
pub struct Theorem<'a> {
    #[serde(flatten)]
    pub source: &'a Statement,
    pub theta: Theta,
    pub domain: Domain,
    pub position: [f64; 2],
}

/// All that `hardness` finds.
#[derive(Serialize)]
#[allow(missing_docs, reason = "docs/hardness.md explains the JSON")]
pub struct Survey<'a> {
    pub reference: Vec<Landmark<'a>>,
    pub conjectures: Vec<Conjecture<'a>>,
    pub theorems: Vec<Theorem<'a>>,
    pub explained: [f64; 2],
    pub batch_explained: Option<[f64; 2]>,
    pub embedder: Option<String>,
    pub guard: Option<Guard>,
    #[serde(skip)]
    cloud: &'a Cloud,
}

impl<'a> Survey<'a> {
    /// The references alone, which need no embedder.
    pub fn new(Reference { known, cloud }: &'a Reference) -> Self {
        let landmarks = known.iter().enumerate().map(|(place, one)| {
            let mut others = Vec::from_iter(known.iter().map(|other| other.theta));
            others.remove(place);
            let standing = cloud.of_member(&one.theta);
            Landmark {
                name: &one.name,
                statement: &one.statement,
                theta: one.theta,
                standing: if one.ceiling {
                    Standing { upsilon: 1.0, ..standing }
                } else {
                    standing
                },
                d2_left_out: Cloud::of(&others).d2(&one.theta),
                ceiling: one.ceiling,
                position: cloud.position(&one.theta),
            }
        });
        Self {
            reference: landmarks.collect(),
            conjectures: Vec::new(),
            theorems: Vec::new(),
            explained: cloud.explained(),
            batch_explained: None,
            embedder: None,
            guard: None,
            cloud,
        }
    }

    /// Adds `conjectures` and `theorems`.
    pub fn place(
        &mut self,
        conjectures: &'a [Statement],
        theorems: &'a [Statement],
        embedder: &Embedder,
        progress: &dyn Progress,
    ) -> Result<()> {
        let texts = self.reference.iter().map(|known| known.statement);
        let mut texts = Vec::from_iter(texts.map(plain).chain(Guard::elsewhere().map(plain)));
        let fixed = texts.len();
        texts.extend(conjectures.iter().chain(theorems).map(|one| plain(&one.statement)));
        let vectors =
            embedder.embed(&Vec::from_iter(texts.iter().map(String::as_str)), progress)?;
        let (fixed, new) = vectors.split_at(fixed);
        let (known, elsewhere) = fixed.split_at(self.reference.len());
        let cosines = |one: &Vec<f32>, all: &[Vec<f32>]| {
            Vec::from_iter(all.iter().map(|other| f64::from(cosine(one, other))))
        };
        let baseline = elsewhere.iter().map(|one| largest(cosines(one, known)).1);
        let guard = Guard::new(&Vec::from_iter(baseline));
        let thetas = Vec::from_iter(self.reference.iter().map(|known| known.theta));
        let judged = |one| {
            let similarities = cosines(one, known);
            (estimate(&similarities, &thetas), guard.judge(&similarities, &cosines(one, elsewhere)))
        };
        let mut found = new.par_iter().map(judged).collect::<Vec<_>>().into_iter();
        for (source, (estimate, verdict)) in conjectures.iter().zip(&mut found) {
            self.conjectures.push(Conjecture {
                source,
                theta: estimate.theta,
                standing: self.cloud.of_newcomer(&estimate.theta),
                closest: self.reference[estimate.closest].name,
                hybrid_similarity: estimate.hybrid_similarity,
                in_domain: verdict.domain != Domain::Out,
                verdict,
                position: self.cloud.position(&estimate.theta),
                batch: None,
            });
        }
        for (source, (estimate, Verdict { domain, .. })) in theorems.iter().zip(found) {
            let (theta, position) = (estimate.from_text, self.cloud.position(&estimate.from_text));
            self.theorems.push(Theorem { source, theta, domain, position });
        }
        (self.embedder, self.guard) = (Some(embedder.identity().into()), Some(guard));
        self.cluster();
        Ok(())
    }

    /// Measures the batch against itself. What is out of domain would only skew it.
    fn cluster(&mut self) {
        let members = Vec::from_iter(self.conjectures.iter_mut().filter(|one| one.in_domain));
        let thetas = Vec::from_iter(members.iter().map(|one| one.theta));
        let rounded = |theta: &Theta| theta.map(|score| (score * 1e3).round() as i64);
        if FxHashSet::from_iter(thetas.iter().map(rounded)).len() < Cloud::FEWEST {
            return;
        }
        let cloud = Cloud::of(&thetas);
        for one in members {
            let (standing, position) = (cloud.of_member(&one.theta), cloud.position(&one.theta));
            one.batch = Some(InBatch { standing, position });
        }
        self.batch_explained = Some(cloud.explained());
    }
}
