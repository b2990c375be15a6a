//! What the trees read. Stored corrections depend on the order, so new inputs go at the end.

use crate::estimator::Estimate;
use crate::features::{
    CITED_INDEX, COST_INDEX, Case, GAPS, PROGRAM_FEATURES, PremiseSet, SIMILARITY_INDEX,
    SUMMARY_FEATURES,
};

/// How many of the most similar theorems are inputs.
const NEAREST: usize = 4;

/// How many inputs, at the start, cannot rise when a premise is added. The trees must be increasing
/// in these. The other inputs do not depend on the premises.
pub const FALLING_INPUTS: usize = 6 + NEAREST + GAPS;

/// The number of inputs.
const INPUTS: usize = FALLING_INPUTS + SUMMARY_FEATURES + 2 * NEAREST + PROGRAM_FEATURES;

/// The inputs for one set of premises of `case`. The first is the ln(1 + V) of the `network`.
pub fn inputs(case: &Case, set: &PremiseSet, network: Estimate) -> Vec<f32> {
    let neighbours = || case.target.neighbours.iter().zip(set.remaining);
    let similar = |(features, remaining): (&[f32; _], f32)| {
        let weight = features[SIMILARITY_INDEX].powi(4);
        (weight * remaining, weight)
    };
    let (sum, total) = neighbours().map(similar).fold((0.0, 1e-9), |a, b| (a.0 + b.0, a.1 + b.1));
    let cited = neighbours().map(|(features, left)| features[CITED_INDEX].powi(2) * left.exp_m1());
    let mut inputs = Vec::with_capacity(INPUTS);
    inputs.extend([
        network.lines.ln_1p() as f32,
        -set.covered,
        sum / total,
        cited.sum::<f32>().ln_1p(),
        set.remaining.iter().sum(),
        set.remaining.into_iter().fold(0.0, f32::max),
    ]);
    inputs.extend(&set.remaining[..NEAREST]);
    inputs.extend(set.gaps);
    inputs.extend(case.target.summary);
    let nearest = case.target.neighbours[..NEAREST].iter();
    inputs.extend(nearest.flat_map(|features| [features[SIMILARITY_INDEX], features[COST_INDEX]]));
    inputs.extend(case.target.program.unwrap_or_default());
    inputs
}
