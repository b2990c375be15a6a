//! The numbers that describe a statement, called the target, and the known theorems that resemble
//! it.
//!
//! Stored models depend on each number. A change to one, or to how neighbours are picked, needs a
//! new [`FORMAT`], with the present code kept for the older models.

mod case;
mod definitions;
mod gaps;
mod known;
mod neighbours;
mod numeric;
mod program;
mod similarity;
mod tally;
mod target;
mod vectors;

pub use case::{
    CITED_INDEX, COST_INDEX, COUNT_FEATURES, Case, FORMAT, PAIR_FEATURES, Premise, PremiseSet,
    SIMILARITY_INDEX, SUMMARY_FEATURES, TargetFeatures,
};
pub use gaps::GAPS;
pub use known::KnownTheorems;
pub use neighbours::{NEIGHBOURS, Neighbourhood, similarity_weights};
pub use numeric::log;
pub use program::PROGRAM_FEATURES;
pub use tally::{Tally, is_finished};
pub use target::Target;
