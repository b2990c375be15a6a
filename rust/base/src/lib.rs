//! What every other crate needs and that knows nothing of Lean: files, the cache, progress and text.

pub mod atomic;
pub mod cache;
pub mod error;
pub mod input_file;
pub mod links;
pub mod near_matches;
pub mod output_file;
pub mod page;
pub mod parallel;
pub mod progress;
pub mod ragged;
pub mod statistics;
pub mod text;
