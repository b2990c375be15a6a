//! Places informal conjectures among known ones, by section 3 of Madhuparna Das, "Mapping
//! Mathematical Hardness". Nothing here but [`input`] touches a file.

mod cloud;
mod domain;
mod eigen;
mod estimate;
pub mod input;
mod notation;
mod reference;
mod survey;

pub use cloud::{Cloud, Standing};
pub use domain::{Domain, Guard, Verdict};
pub use estimate::{Estimate, estimate};
pub use notation::plain;
pub use reference::{KnownTheorems, Reference};
pub use survey::{Conjecture, Landmark, Survey, Theorem};

/// How many features a conjecture has.
pub const FEATURES: usize = 6;

/// θ: equivalent forms, logical strength, related results, checkability by computer, results that
/// assume it, and reductions to hard problems.
pub type Theta = [f64; FEATURES];

fn dot(a: &Theta, b: &Theta) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

/// The place of the largest of `values`, and that value. The first of equals wins.
fn largest(values: impl IntoIterator<Item = f64>) -> (usize, f64) {
    let larger = |best: (usize, f64), next: (usize, f64)| if next.1 > best.1 { next } else { best };
    values.into_iter().enumerate().fold((0, f64::NEG_INFINITY), larger)
}

#[allow(clippy::unwrap_used, reason = "each pattern is a constant")]
fn pattern(pattern: &'static str) -> regex::Regex {
    regex::Regex::new(pattern).unwrap()
}
