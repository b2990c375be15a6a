//! Predicts V, the length of a proof, for a statement that has none.
//!
//! [`features`] describes the statement and the known theorems that resemble it, the [`model`] turns
//! that into an estimate, and [`onnx`] runs the model's network.

mod conjecture;
mod context;
pub mod error;
pub mod features;
pub mod model;
pub mod onnx;
mod prediction;

pub use conjecture::Conjecture;
pub use context::LibraryContext;
pub use prediction::{Nearest, Prediction, PredictionInput, Statement, predict_all};
