//! Sums of weights over reachable sets. V and L are both such sums.

mod blocks;
mod condense;
mod reach;
mod traverse;
mod weighted;

pub use reach::reach_sums;
pub use traverse::{joint_sum, walk};
pub use weighted::{ArrayGraph, Graph};
