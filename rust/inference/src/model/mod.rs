//! The trained model of proof lengths: its files, its inputs, and its estimates.

mod batch;
mod files;
mod folder;
mod inference;

pub use folder::{FolderKind, ModelFolder, read_model_file};
pub use inference::Model;
