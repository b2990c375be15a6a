//! Finds the theorems of a library that are related to a paper, checks a language model's claims
//! about what could follow, and measures the retrieval. `docs/ground.md` gives the formulas.

mod bibtex;
mod check;
pub mod citations;
pub mod citing_papers;
pub mod date;
mod decoder;
pub mod docstrings;
mod documents;
mod encoder;
mod entries;
pub mod files;
pub mod formulas;
mod graphs;
mod grounding;
pub mod hits;
mod index;
mod json;
pub mod keywords;
pub mod naming;
pub mod pairs;
pub mod paper;
pub mod propagate;
mod query;
mod request;
pub mod scholar;
mod shortlist;
mod sources;
pub mod store;
mod theorems;
mod topic;
pub mod vectors;
mod words;

pub use check::{CheckedClaim, Verdict};
pub use encoder::Encoder;
pub use entries::Kind;
pub use grounding::{Foundation, Grounding, Link, Ranking, RelatedTheorem, Retriever};
pub use index::{Docstrings, Index};
pub use query::Weights;
pub use request::{GroundReport, GroundRequest, ground_paper};
pub use sources::Sources;
pub use topic::{definitions_about, theorems_about};
