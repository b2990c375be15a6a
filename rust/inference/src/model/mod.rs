//! The trained model of proof lengths: its files, its inputs, and its estimates.

mod batch;
mod files;
mod inference;

pub use files::read_model_file;
pub use inference::Model;
