//! Labelled examples of V(T | P) from a library's own proofs, as the paper's appendix B makes them.

mod definitions;
mod examples;
pub mod jsonl;
mod labels;
pub mod premise_sets;
mod sampler;
pub mod tensors;
mod texts;
mod training;
mod walks;

pub use examples::{Example, Place, Query};
pub use labels::label;
pub use sampler::{Sampler, Split, Unit};
pub use training::Training;
pub use walks::{Group, GroupRow, ROLES, ROOT_ROWS};
