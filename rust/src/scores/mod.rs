//! The scores, as `docs/scores.md` defines them. Nothing here reads a file or prints.

mod breakdown;
mod derived;
mod lengths;
mod ranking;

pub use breakdown::{Step, expansion, vocabulary};
pub use derived::{Population, Score, interestingness, score, theorems};
pub use lengths::{Given, description_lengths, proof_lines};
pub use ranking::{Column, rank};
