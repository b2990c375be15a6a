//! The principal axes of a covariance matrix.

use std::array::from_fn;

use nalgebra::SMatrix;

use super::features::{FEATURES, Theta, argmax};

/// A principal axis.
#[derive(Clone, Copy)]
pub struct Axis {
    pub variance: f64,
    /// A unit vector, whose largest entry is positive.
    pub direction: Theta,
}

/// The axes of a symmetric `matrix`, the largest variance first.
pub fn axes(matrix: [Theta; FEATURES]) -> [Axis; FEATURES] {
    let eigen = SMatrix::<f64, FEATURES, FEATURES>::from(matrix).symmetric_eigen();
    let mut axes = from_fn(|column| {
        let direction: Theta = eigen.eigenvectors.column(column).into();
        let sign = direction[argmax(direction.map(f64::abs)).0].signum();
        Axis {
            variance: eigen.eigenvalues[column].max(0.0),
            direction: direction.map(|x| sign * x),
        }
    });
    axes.sort_by(|a, b| b.variance.total_cmp(&a.variance));
    axes
}
