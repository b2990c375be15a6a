//! Estimates a new statement's features in two passes, from its similarity to the references.

use std::array::from_fn;

use super::features::{Theta, argmax, dot};

/// λ: the weight of the features in the second pass. The text has the weight 1 − λ.
const LAMBDA: f64 = 0.7;

/// τ: the temperature of the softmax.
const TAU: f64 = 0.01;

/// A statement's estimated features.
pub struct Estimate {
    /// The features estimated by the first pass, from the text alone.
    pub from_text: Theta,
    /// θ̂: the features estimated by the second pass.
    pub theta: Theta,
    /// The index of the reference with the highest hybrid similarity.
    pub closest: usize,
    /// The hybrid similarity h to the closest reference.
    pub hybrid_similarity: f64,
}

/// The mean of `known`, weighted by `softmax(similarities / τ)`.
fn interpolate(similarities: &[f64], known: &[Theta]) -> Theta {
    let (_, max) = argmax(similarities.iter().copied());
    let weights = Vec::from_iter(similarities.iter().map(|one| ((one - max) / TAU).exp()));
    let total: f64 = weights.iter().sum();
    from_fn(|i| weights.iter().zip(known).map(|(weight, theta)| weight / total * theta[i]).sum())
}

/// The hybrid similarity `h = ((1 − λ)² · text + λ² · cos(a, b)) / ((1 − λ)² + λ²)`. This is the
/// cosine of two vectors `[(1 − λ) e ‖ λ θ/|θ|]` whose embeddings e have the cosine `text`.
fn hybrid(text: f64, a: &Theta, b: &Theta) -> f64 {
    let features = dot(a, b) / (dot(a, a) * dot(b, b)).sqrt().max(f64::MIN_POSITIVE);
    let (of_text, of_features) = ((1.0 - LAMBDA).powi(2), LAMBDA.powi(2));
    (of_text * text + of_features * features) / (of_text + of_features)
}

/// Estimates a statement's features from those of the references, `known`. `similarities` holds the
/// cosine of the statement's embedding with each reference's.
pub fn estimate(similarities: &[f64], known: &[Theta]) -> Estimate {
    let from_text = interpolate(similarities, known);
    let pairs = similarities.iter().zip(known);
    let hybrids = Vec::from_iter(pairs.map(|(&text, theta)| hybrid(text, &from_text, theta)));
    let theta = interpolate(&hybrids, known);
    let (closest, hybrid_similarity) = argmax(hybrids);
    Estimate { from_text, theta, closest, hybrid_similarity }
}
