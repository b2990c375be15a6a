//! This package's Lean programs: where they are, how they are started, and the extractor's requests.

mod extractor;
mod installation;
mod process;

pub use extractor::Extractor;
pub use installation::{Installation, LeanSources, SEARCHER};
pub use process::{Launcher, Process, Reply, was_killed};
