//! The trained model of proof lengths: its files, its inputs, and its estimates.

mod batch;
mod cache;
mod files;
mod inference;

pub use cache::ModelCache;
pub use files::{FORMAT, read_model_file};
pub use inference::{Estimate, Model};
