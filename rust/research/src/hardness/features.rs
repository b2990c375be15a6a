//! The feature vector θ of a conjecture, and arithmetic on such vectors.

/// How many features a conjecture has.
pub const FEATURES: usize = 6;

/// θ: equivalent forms, logical strength, related results, checkability by computer, results that
/// assume it, and reductions to hard problems.
pub type Theta = [f64; FEATURES];

pub fn dot(a: &Theta, b: &Theta) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

/// The index of the largest of `values`, and that value. Ties go to the first.
pub fn argmax(values: impl IntoIterator<Item = f64>) -> (usize, f64) {
    let larger = |best: (usize, f64), next: (usize, f64)| if next.1 > best.1 { next } else { best };
    values.into_iter().enumerate().fold((0, f64::NEG_INFINITY), larger)
}
