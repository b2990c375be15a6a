//! Scores conjectures with the library as given, and picks a varied list of the best.
//!
//! L is the length of the statement. V is that of the proof and of the new lemmas under it, or for
//! an unproved conjecture, what the model predicts with the nearest theorems as premises.

use std::cmp::Reverse;

use interesting_base::progress::Progress;
use interesting_predict::LibraryContext;
use interesting_predict::estimator::Estimator;
use interesting_scoring::scores;
use rustc_hash::FxHashMap;
use serde::Serialize;

use crate::error::Result;
use crate::new_theorem::NewTheoremScores;
use crate::report::{Finding, Help};

/// A conjecture's ranking weight is multiplied by this for each better one about the same functions.
const SAME_FUNCTIONS_PENALTY: f64 = 0.85;

/// The scores of a finding.
#[derive(Serialize)]
pub struct Suggestion {
    /// The finding's index.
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

/// The findings to list, and how many were left out.
pub struct Ranking {
    /// The findings to list, the best first.
    pub best: Vec<Suggestion>,
    /// Those that the list has no room for, in the same order.
    pub rest: Vec<Suggestion>,
    /// How many were left out because a theorem of the library states them.
    pub known: usize,
}

/// The part of the list that `finding` stands in. What helps to prove a named theorem comes first,
/// then the specifications, the simplest first, and then all other laws.
fn group(finding: &Finding) -> (Reverse<Help>, u32) {
    (Reverse(finding.help), if finding.specification { finding.cost } else { u32::MAX })
}

/// The indices of the suggested `findings`, in an order that needs no scores.
pub fn provisional_order(findings: &[Finding]) -> Vec<usize> {
    let mut order = Vec::from_iter((0..findings.len()).filter(|&i| findings[i].is_suggested()));
    order.sort_by_key(|&index| (group(&findings[index]), findings[index].cost));
    order
}

/// The scores of `finding` with the library as given, which are predicted unless it is proved, or
/// else the name of the library's theorem that states it.
pub fn assess<'l>(
    context: &'l LibraryContext,
    model: &dyn Estimator,
    finding: &Finding,
    progress: &dyn Progress,
) -> Result<std::result::Result<Suggestion, &'l str>> {
    Ok(context.with_neighbours(&finding.encoded, progress, |neighbours, duplicate| {
        if let Some(theorem) = duplicate.filter(|_| finding.states.is_none()) {
            return Ok(Err(context.scope.library.name(theorem)));
        }
        let (predicted, description_length) =
            (finding.proofs.is_empty(), finding.description_length());
        let proof_lines = if predicted {
            let premises = [&neighbours.theorems[..]];
            let case = neighbours.case(&neighbours.target_features(), &premises, progress)?;
            model.estimate(&[&case], progress)?[0][0].lines
        } else {
            let proofs = finding.proofs.iter().map(String::as_str);
            NewTheoremScores::new(proofs, description_length).proof_lines.into()
        };
        let interestingness = scores::interestingness(proof_lines, description_length);
        Ok(Ok(Suggestion { index: 0, predicted, proof_lines, description_length, interestingness }))
    })?)
}

/// Ranks the suggested `findings`, and lists the `top` of them, or all if that is 0.
pub fn rank(
    context: &LibraryContext,
    model: &dyn Estimator,
    findings: &[Finding],
    top: usize,
    progress: &dyn Progress,
) -> Result<Ranking> {
    let score = |(index, finding)| {
        let assessment = assess(context, model, finding, progress)?;
        Result::Ok(assessment.ok().map(|scores| Suggestion { index, ..scores }))
    };
    // One at a time, since reading statements already uses every core.
    let suggested = findings.iter().enumerate().filter(|(_, finding)| finding.is_suggested());
    let scored = suggested.map(score).collect::<Result<Vec<_>>>()?;
    let known = scored.iter().filter(|scores| scores.is_none()).count();
    let mut best = order_varied(Vec::from_iter(scored.into_iter().flatten()), findings);
    let rest = best.split_off(if top == 0 { best.len() } else { top.min(best.len()) });
    Ok(Ranking { best, rest, known })
}

/// Orders `candidates` by their [`group`], and within it greedily by `√I · appeal · penalty`.
fn order_varied(mut candidates: Vec<Suggestion>, findings: &[Finding]) -> Vec<Suggestion> {
    let (mut taken, mut penalties) = (Vec::new(), FxHashMap::<_, f64>::default());
    loop {
        let key = |suggestion: &Suggestion| {
            let finding = &findings[suggestion.index];
            let penalty = penalties.get(&finding.functions).unwrap_or(&1.0);
            (group(finding), suggestion.interestingness.sqrt() * finding.appeal * penalty)
        };
        let keys = candidates.iter().map(key).enumerate();
        let best = keys.min_by(|(_, a), (_, b)| a.0.cmp(&b.0).then(b.1.total_cmp(&a.1)));
        let Some((best, _)) = best else { return taken };
        let functions = &findings[candidates[best].index].functions;
        *penalties.entry(functions).or_insert(1.0) *= SAME_FUNCTIONS_PENALTY;
        taken.push(candidates.remove(best));
    }
}
