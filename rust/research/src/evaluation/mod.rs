//! Measures a model on held-out theorems, beside baselines that are fitted on the others.

mod baselines;
mod compare;
pub mod metrics;
mod sample;

pub use compare::{AGREEMENT, Evaluation, EvaluationRequest, ProviderRun};
pub use sample::{Coverage, PredictorScores};
