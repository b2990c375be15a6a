//! A set of feature vectors: the Mahalanobis distance d² from it, the score Υ, and its map.

use std::array::from_fn;

use serde::Serialize;

use super::eigen::{Axis, axes};
use super::{FEATURES, Theta, dot};

/// What is added to the covariance's diagonal, so that it has an inverse.
const EPSILON: f64 = 1e-6;

/// Distances this close are equal. An estimate often is one member, but for rounding.
const TIE: f64 = 1e-9;

/// How far out a point lies.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Standing {
    /// The squared Mahalanobis distance from the mean.
    pub d2: f64,
    /// Υ: the share of the members, itself left out, that lie no further out.
    pub upsilon: f64,
}

/// The mean and covariance of some points, and their own distances.
pub struct Cloud {
    mean: Theta,
    pub(super) axes: [Axis; FEATURES],
    /// Each member's d², in rising order.
    distances: Vec<f64>,
}

impl Cloud {
    /// With one member fewer, all would have the same d², whatever their features.
    pub const FEWEST: usize = FEATURES + 2;

    /// The cloud of two or more `members`.
    pub fn of(members: &[Theta]) -> Self {
        let count = members.len() as f64;
        let sum = |term: &dyn Fn(&Theta) -> f64| members.iter().map(term).sum::<f64>();
        let mean: Theta = from_fn(|i| sum(&|x| x[i]) / count);
        let covariance =
            |i: usize, j: usize| sum(&|x| (x[i] - mean[i]) * (x[j] - mean[j])) / (count - 1.0);
        let axes = axes(from_fn(|i| from_fn(|j| covariance(i, j))));
        let mut cloud = Self { mean, axes, distances: Vec::new() };
        cloud.distances = members.iter().map(|member| cloud.d2(member)).collect();
        cloud.distances.sort_by(f64::total_cmp);
        cloud
    }

    fn along(&self, axis: &Axis, theta: &Theta) -> f64 {
        dot(&axis.direction, &from_fn(|i| theta[i] - self.mean[i]))
    }

    /// (θ − μ)ᵀ (Σ + εI)⁻¹ (θ − μ), summed along the axes of Σ.
    pub fn d2(&self, theta: &Theta) -> f64 {
        let term = |axis: &Axis| self.along(axis, theta).powi(2) / (axis.variance + EPSILON);
        self.axes.iter().map(term).sum()
    }

    fn standing(&self, theta: &Theta, left_out: usize) -> Standing {
        let d2 = self.d2(theta);
        let within = self.distances.partition_point(|&other| other <= d2 + TIE);
        let pool = self.distances.len() - left_out;
        Standing { d2, upsilon: within.saturating_sub(left_out) as f64 / pool as f64 }
    }

    /// A member's standing among the others.
    pub fn of_member(&self, theta: &Theta) -> Standing {
        self.standing(theta, 1)
    }

    /// A new point's standing among all members.
    pub fn of_newcomer(&self, theta: &Theta) -> Standing {
        self.standing(theta, 0)
    }

    /// Where `theta` lies on the first two principal components. The mean is the origin.
    pub fn position(&self, theta: &Theta) -> [f64; 2] {
        from_fn(|axis| self.along(&self.axes[axis], theta))
    }

    /// The share of the variance that each of those two holds.
    pub fn explained(&self) -> [f64; 2] {
        let total: f64 = self.axes.iter().map(|axis| axis.variance).sum();
        from_fn(|axis| self.axes[axis].variance / total)
    }
}
