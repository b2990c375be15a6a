//! Predicts V, the length of a proof, for a statement that has none.
//!
//! [`features`] describes the statement and the known theorems that resemble it, and an
//! [`estimator`] turns that into an estimate, with a network and its [`correction`].

mod conjecture;
mod context;
pub mod correction;
pub mod error;
pub mod estimator;
pub mod features;
mod prediction;

pub use conjecture::Conjecture;
pub use context::LibraryContext;
pub use prediction::{Nearest, Prediction, PredictionInput, Statement, predict_all};
