//! Corrects the network's estimates with boosted trees, which are fitted to a library's exact labels
//! in seconds. The trees are monotone, so one more premise still cannot raise an estimate.

mod forest;
mod inputs;
mod stage;

pub use forest::{Forest, Split};
pub use inputs::{FALLING_INPUTS, inputs};
pub use stage::{Correction, Corrections, LIBRARY_FILE, PROGRAMS_FILE, calibration_folder};
