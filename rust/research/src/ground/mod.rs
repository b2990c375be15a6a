//! Finds the theorems of a library that are related to a paper, checks a language model's claims
//! about what could follow, and measures the retrieval. `docs/ground.md` gives the formulas.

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
mod request;
pub mod scholar;
mod sources;
pub mod store;
mod theorems;
mod topic;
pub mod vectors;
mod words;

pub use check::{CheckedClaim, Verdict};
pub use entries::Kind;
pub use grounding::{Foundation, Grounding, Link, RelatedTheorem, Retriever};
pub use index::Index;
pub use request::{GroundReport, GroundRequest, ground_paper};
pub use sources::Sources;
pub use theorems::Weights;
pub use topic::{definitions_about, theorems_about};
