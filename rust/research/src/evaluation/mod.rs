//! Measures a model on held-out theorems, beside baselines that are fitted on the others, and
//! calibrates it.

mod baselines;
mod boosting;
mod calibrate;
mod compare;
mod first_laws;
pub mod metrics;
mod sample;

pub use boosting::Boosting;
pub use calibrate::{Calibration, calibrate, calibration_queries};
pub use compare::{AGREEMENT, Evaluation, EvaluationRequest, ProviderRun};
pub use first_laws::{FirstLaws, LawScores};
pub use sample::{Coverage, PredictorScores};
