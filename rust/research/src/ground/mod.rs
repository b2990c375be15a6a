//! Grounds prose in a library: a paper's citation graph and the graph of its nearest theorems, what a
//! language model claims from the two, and the measures of both.

mod bibtex;
mod check;
pub mod citations;
pub mod citing_papers;
pub mod date;
pub mod docstrings;
mod entries;
pub mod files;
mod grounding;
pub mod hits;
mod index;
mod json;
pub mod keywords;
pub mod paper;
pub mod propagate;
pub mod scholar;
mod sources;
pub mod store;
mod theorems;
mod topic;
pub mod vectors;
mod words;

pub use check::{CheckedClaim, Verdict, check_claims};
pub use entries::Kind;
pub use grounding::{Foundation, Grounding, Link, RelatedTheorem, Retriever};
pub use index::Index;
pub use sources::Sources;
pub use theorems::Weights;
pub use topic::definitions_about;
