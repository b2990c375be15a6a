//! Embeddings quantised to one byte per dimension, which makes a whole library quick to scan.

use interesting_base::ragged::Ragged;
use rayon::prelude::*;

/// The minimum number of rows in one parallel task.
const MIN_ROWS_PER_TASK: usize = 4096;

/// Quantised embeddings, one per row.
#[derive(Clone, Default)]
pub struct Vectors {
    values: Ragged<'static, i8>,
    norms: Vec<f32>,
}

/// Quantises `vector`: each component becomes `round(127 · x / max |x|)`.
pub fn quantise(vector: &[f32]) -> Vec<i8> {
    let largest = vector.iter().fold(f32::MIN_POSITIVE, |largest, x| x.abs().max(largest));
    vector.iter().map(|x| (x / largest * 127.0).round() as i8).collect()
}

/// The quantised weighted sum of some vectors, each first scaled to length 1.
pub fn weighted_sum<'v>(parts: impl IntoIterator<Item = (&'v [i8], f32)>) -> Vec<i8> {
    let mut sum = Vec::new();
    for (vector, weight) in parts {
        let factor = weight / norm(vector);
        sum.resize(vector.len(), 0.0);
        sum.iter_mut().zip(vector).for_each(|(sum, &x)| *sum += factor * f32::from(x));
    }
    quantise(&sum)
}

#[multiversion::multiversion(targets("x86_64+avx2"))]
fn dot(a: &[i8], b: &[i8]) -> i32 {
    a.iter().zip(b).fold(0, |sum: i32, (&a, &b)| sum.wrapping_add(i32::from(a) * i32::from(b)))
}

fn norm(vector: &[i8]) -> f32 {
    (dot(vector, vector).max(1) as f32).sqrt()
}

/// The cosine between two vectors.
pub fn cosine(a: &[i8], b: &[i8]) -> f32 {
    dot(a, b) as f32 / (norm(a) * norm(b))
}

impl Vectors {
    /// Adds a row, which must be as long as the others.
    pub fn push(&mut self, vector: &[i8]) {
        self.values.push(vector.iter().copied());
        self.norms.push(norm(vector));
    }

    /// The embedding in row `index`.
    pub fn row(&self, index: usize) -> &[i8] {
        self.values.row(index)
    }

    /// All the embeddings, in order.
    pub fn rows(&self) -> impl Iterator<Item = &[i8]> {
        self.values.rows()
    }

    /// The cosine between `vector` and each row.
    pub fn cosines(&self, vector: &[i8]) -> Vec<f32> {
        let (rows, length) = ((0..self.norms.len()).into_par_iter(), norm(vector));
        rows.with_min_len(MIN_ROWS_PER_TASK)
            .map(|index| self.projection(index, vector) / length)
            .collect()
    }

    fn projection(&self, index: usize, vector: &[i8]) -> f32 {
        dot(self.row(index), vector) as f32 / self.norms[index]
    }
}

impl<V: AsRef<[i8]>> FromIterator<V> for Vectors {
    fn from_iter<I: IntoIterator<Item = V>>(rows: I) -> Self {
        let mut all = Self::default();
        rows.into_iter().for_each(|row| all.push(row.as_ref()));
        all
    }
}
