//! The distribution of a set of feature vectors: the squared Mahalanobis distance d², the score Υ,
//! and the first two principal components.

use std::array::from_fn;

use serde::Serialize;

use super::eigen::{Axis, axes};
use super::features::{FEATURES, Theta, dot};

/// ε, which is added to the covariance's diagonal to make it invertible.
const EPSILON: f64 = 1e-6;

/// Distances this close count as equal. An estimate often equals a member, up to rounding.
const TIE: f64 = 1e-9;

/// How far a feature vector is from the mean of a set.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Hardness {
    /// The squared Mahalanobis distance from the mean.
    pub d2: f64,
    /// Υ: the share of the set's other members whose d² is no larger.
    pub upsilon: f64,
}

/// The mean and covariance of a set of feature vectors, with each member's d².
pub struct Distribution {
    mean: Theta,
    pub(super) axes: [Axis; FEATURES],
    /// Each member's d², in rising order.
    distances: Vec<f64>,
}

impl Distribution {
    /// The minimum size of a set. With one member fewer, all members would have the same d².
    pub const MIN_MEMBERS: usize = FEATURES + 2;

    /// The mean and covariance of two or more `members`.
    pub fn of(members: &[Theta]) -> Self {
        let count = members.len() as f64;
        let sum = |term: &dyn Fn(&Theta) -> f64| members.iter().map(term).sum::<f64>();
        let mean: Theta = from_fn(|i| sum(&|x| x[i]) / count);
        let covariance =
            |i: usize, j: usize| sum(&|x| (x[i] - mean[i]) * (x[j] - mean[j])) / (count - 1.0);
        let axes = axes(from_fn(|i| from_fn(|j| covariance(i, j))));
        let mut distribution = Self { mean, axes, distances: Vec::new() };
        distribution.distances = members.iter().map(|member| distribution.d2(member)).collect();
        distribution.distances.sort_by(f64::total_cmp);
        distribution
    }

    fn along(&self, axis: &Axis, theta: &Theta) -> f64 {
        dot(&axis.direction, &from_fn(|i| theta[i] - self.mean[i]))
    }

    /// d² = (θ − μ)ᵀ (Σ + εI)⁻¹ (θ − μ), computed as a sum over the principal axes of Σ.
    pub fn d2(&self, theta: &Theta) -> f64 {
        let term = |axis: &Axis| self.along(axis, theta).powi(2) / (axis.variance + EPSILON);
        self.axes.iter().map(term).sum()
    }

    fn hardness(&self, theta: &Theta, left_out: usize) -> Hardness {
        let d2 = self.d2(theta);
        let within = self.distances.partition_point(|&other| other <= d2 + TIE);
        let pool = self.distances.len() - left_out;
        Hardness { d2, upsilon: within.saturating_sub(left_out) as f64 / pool as f64 }
    }

    /// The d² and Υ of a member of the set, among the other members.
    pub fn score_member(&self, theta: &Theta) -> Hardness {
        self.hardness(theta, 1)
    }

    /// The d² and Υ of a point that is not a member of the set.
    pub fn score_new_point(&self, theta: &Theta) -> Hardness {
        self.hardness(theta, 0)
    }

    /// Where `theta` lies on the first two principal components. The mean is the origin.
    pub fn position(&self, theta: &Theta) -> [f64; 2] {
        from_fn(|axis| self.along(&self.axes[axis], theta))
    }

    /// The share of the variance along each of the first two principal components.
    pub fn explained(&self) -> [f64; 2] {
        let total: f64 = self.axes.iter().map(|axis| axis.variance).sum();
        from_fn(|axis| self.axes[axis].variance / total)
    }
}
