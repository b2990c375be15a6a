//! Compares informal conjectures with known ones, by section 3 of Madhuparna Das, "Mapping
//! Mathematical Hardness". Nothing here but [`input`] touches a file.

mod distribution;
mod domain;
mod eigen;
mod estimate;
mod features;
pub mod input;
mod notation;
mod pattern;
mod reference;
mod scores;

pub use distribution::{Distribution, Hardness};
pub use domain::{Domain, DomainCheck, Verdict};
pub use estimate::{Estimate, estimate};
pub use notation::normalize_notation;
pub use reference::{KnownConjecture, Reference};
pub use scores::{Conjecture, ScoredReference, Scores, Theorem};

pub use features::{FEATURES, Theta};
