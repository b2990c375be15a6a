//! The scores, as `docs/scores.md` defines them. Nothing here reads a file or prints.

mod breakdown;
mod correlation;
mod derived;
mod naming;
mod population;
mod ranking;
mod significance;
mod users;
mod variants;

pub use crate::library::lengths::{
    Given, Proofs, description_lengths, interestingness, joint_proof_lines, proof_lines,
    proof_lines_to_reprove, vocabulary_length,
};
pub use breakdown::{Step, expansion, vocabulary};
pub use correlation::spearman;
pub use derived::{Score, score, score_with, stored_interestingness, theorems};
pub use population::{Bin, Population};
pub use ranking::{Column, keep_first, rank};
pub use significance::SignificanceParts;
pub use users::Users;
pub use variants::group_variants;
