//! The two measures of retrieval.

/// H@k: the share of queries whose best target has one of the first `k` ranks, which count from 0.
pub fn hits_at(k: usize, ranks: &[Option<usize>]) -> f64 {
    ranks.iter().flatten().filter(|&&rank| rank < k).count() as f64 / ranks.len() as f64
}

/// The mean of `values`, or 0 for none.
pub fn mean(values: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = values.len().max(1) as f64;
    values.sum::<f64>() / count
}

/// Gap: by how much a query's mean cosine to its `targets` exceeds that to the `negatives`.
pub fn gap(cosines: &[f32], targets: &[usize], negatives: &[usize]) -> f64 {
    let of = |places: &[usize]| mean(places.iter().map(|&place| cosines[place].into()));
    of(targets) - of(negatives)
}
