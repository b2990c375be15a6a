//! Scores conjectures given their context, and picks a varied list of the best.
//!
//! The context is all that is in scope. So L is the length of the statement, and V that of the proof
//! and of the new lemmas under it, or else what the model expects with the nearest theorems given.

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::Finding;
use crate::error::Result;
use crate::library::Node;
use crate::lookup::Scope;
use crate::model::Model;
use crate::predict::{Conjecture, Known, Neighbourhood};
use crate::project::Loaded;
use crate::scores;
use crate::source::{own_lines, statement_length};
use crate::statements::Shelf;
use crate::watch::Watch;

/// What is left of a conjecture's claim to a place, for each of its family that has one.
const SAME_FAMILY: f64 = 0.85;

/// The library as a conjecture sees it.
pub struct Surroundings<'a> {
    /// The names in it.
    pub scope: &'a Scope<'a>,
    /// The theorems before the conjecture.
    pub known: &'a Known<'a>,
    /// Their statements.
    pub shelf: &'a Shelf<'a>,
}

impl Loaded<'_> {
    /// Runs `work` on what a conjecture sees after importing the modules.
    pub fn surround<T>(&self, work: impl FnOnce(&Surroundings) -> T) -> T {
        let known = &Known::imports(self.library, &self.all);
        let shelf = &Shelf::new(self.library, |module| self.statements(module));
        work(&Surroundings { scope: &self.scope(), known, shelf })
    }
}

impl Surroundings<'_> {
    fn around<T>(
        &self,
        encoded: &[u8],
        watch: &dyn Watch,
        look: impl FnOnce(&Neighbourhood, Option<Node>) -> Result<T>,
    ) -> Result<T> {
        let conjecture = Conjecture::decode(self.scope, encoded)?;
        let target = conjecture.target(self.scope.library, false)?;
        let around = Neighbourhood::new(self.known, self.shelf, &target, watch)?;
        let mut similar = around.similar.iter().map(|pair| pair.1);
        look(&around, similar.find(|&theorem| around.is_restated(theorem)))
    }

    /// The name of a theorem that states the same as the `encoded` statement.
    pub fn duplicate(&self, encoded: &[u8], watch: &dyn Watch) -> Result<Option<&str>> {
        self.around(encoded, watch, |_, same| Ok(same.map(|node| self.scope.library.name(node))))
    }
}

/// The scores of a finding.
#[derive(Serialize)]
pub struct Suggestion {
    /// Its place among the findings.
    pub index: usize,
    /// Whether V is a prediction.
    pub predicted: bool,
    /// V.
    pub proof_lines: f64,
    /// L.
    pub description_length: u32,
    /// I.
    pub interestingness: f64,
}

/// How many findings got no place.
#[derive(Serialize)]
pub struct Unranked {
    /// Those that a theorem of the library states.
    pub known: usize,
    /// Those that the list had no room for.
    pub more: usize,
}

/// The `top` of `findings`, best first, or all if that is 0.
pub fn rank(
    surroundings: &Surroundings,
    model: &Model,
    findings: &[Finding],
    top: usize,
    watch: &dyn Watch,
) -> Result<(Vec<Suggestion>, Unranked)> {
    let score = |(index, finding): (usize, &Finding)| {
        surroundings.around(&finding.encoded, watch, |around, same| {
            if same.is_some() {
                return Ok(None);
            }
            let predicted = finding.proofs.is_empty();
            let proof_lines = if predicted {
                let case = around.case(&around.outlook(), &[&around.theorems], watch)?;
                model.estimate(&[&case], watch)?[0][0].lines
            } else {
                finding.proofs.iter().map(|proof| own_lines(proof)).sum::<u32>().into()
            };
            let description_length = statement_length(&finding.signature) + finding.new_vocabulary;
            let interestingness = scores::interestingness(proof_lines, description_length);
            Ok(Some(Suggestion {
                index,
                predicted,
                proof_lines,
                description_length,
                interestingness,
            }))
        })
    };
    // In turn, since a shelf fetches on all cores itself.
    let scored: Vec<_> = findings.iter().enumerate().map(score).collect::<Result<_>>()?;
    let mut left = Vec::from_iter(scored.into_iter().flatten());
    let known = findings.len() - left.len();
    let mut best = varied(&mut left, findings, top);
    best.sort_by(|a, b| b.interestingness.total_cmp(&a.interestingness));
    Ok((best, Unranked { known, more: left.len() }))
}

fn varied(left: &mut Vec<Suggestion>, findings: &[Finding], top: usize) -> Vec<Suggestion> {
    let (mut taken, mut shares) = (Vec::new(), FxHashMap::<_, f64>::default());
    while top == 0 || taken.len() < top {
        let claim = |suggestion: &Suggestion| {
            let Finding { functions, appeal, .. } = &findings[suggestion.index];
            suggestion.interestingness.sqrt() * appeal * shares.get(functions).unwrap_or(&1.0)
        };
        let claims = left.iter().map(claim).enumerate().rev();
        let Some((place, _)) = claims.max_by(|a, b| a.1.total_cmp(&b.1)) else { break };
        *shares.entry(&findings[left[place].index].functions).or_insert(1.0) *= SAME_FAMILY;
        taken.push(left.remove(place));
    }
    taken
}
