//! The two measures of retrieval, H@k and Gap.

use interesting_base::statistics::{mean, share};

/// H@k: the share of queries with `rank < k`, where `rank` is that of the best target, from 0.
pub fn hits_at(k: usize, ranks: &[Option<usize>]) -> f64 {
    share(ranks.iter().map(|rank| rank.is_some_and(|rank| rank < k)))
}

/// `Gap = mean(cosines of targets) − mean(cosines of negatives)`, for one query.
pub fn gap(cosines: &[f32], targets: &[usize], negatives: &[usize]) -> f64 {
    let of = |indices: &[usize]| mean(indices.iter().map(|&index| cosines[index].into()));
    of(targets) - of(negatives)
}
