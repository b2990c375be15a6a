//! The eigenvectors of a covariance, by Jacobi's rotations. At 6 by 6, a crate for linear algebra
//! would cost every user's first build far more than these lines.

use std::array::from_fn;

use super::features::{FEATURES, Theta, argmax};

/// The error is squared in each sweep, so this is plenty.
const SWEEPS: usize = 16;

/// A principal axis.
#[derive(Clone, Copy)]
pub struct Axis {
    pub variance: f64,
    /// A unit vector, whose largest entry is positive.
    pub direction: Theta,
}

/// The axes of a symmetric `matrix`, the largest variance first.
pub fn axes(mut matrix: [Theta; FEATURES]) -> [Axis; FEATURES] {
    let mut basis: [Theta; FEATURES] = from_fn(|i| from_fn(|j| f64::from(i == j)));
    let pairs = || (0..FEATURES).flat_map(|q| (0..q).map(move |p| (p, q)));
    for (p, q) in (0..SWEEPS).flat_map(|_| pairs()) {
        if matrix[p][q] == 0.0 {
            continue;
        }
        let angle = (2.0 * matrix[p][q] / (matrix[q][q] - matrix[p][p])).atan() / 2.0;
        let (sin, cos) = angle.sin_cos();
        let turn = |mut row: Theta| {
            (row[p], row[q]) = (cos * row[p] - sin * row[q], sin * row[p] + cos * row[q]);
            row
        };
        let half = matrix.map(turn);
        matrix = from_fn(|column| turn(half.map(|row| row[column])));
        basis = basis.map(turn);
    }
    let mut axes = from_fn(|column| {
        let direction = basis.map(|row| row[column]);
        let sign = direction[argmax(direction.map(f64::abs)).0].signum();
        Axis { variance: matrix[column][column].max(0.0), direction: direction.map(|x| sign * x) }
    });
    axes.sort_by(|a, b| b.variance.total_cmp(&a.variance));
    axes
}
