//! Rank correlation.

/// The rank of each value, with the mean rank for ties, less the mean of all ranks.
fn centred_ranks(values: &[f64]) -> Vec<f64> {
    let mut order: Vec<_> = (0..values.len()).collect();
    order.sort_unstable_by(|&a, &b| values[a].total_cmp(&values[b]));
    let (mut ranks, mut below) = (vec![0.0; values.len()], 0);
    for ties in order.chunk_by(|&a, &b| values[a] == values[b]) {
        let rank = below as f64 + (ties.len() as f64 - values.len() as f64) / 2.0;
        ties.iter().for_each(|&index| ranks[index] = rank);
        below += ties.len();
    }
    ranks
}

/// Spearman's ρ of `pairs`, or `None` if either side is constant.
pub fn spearman(pairs: impl Iterator<Item = (f64, f64)>) -> Option<f64> {
    let (left, right): (Vec<_>, Vec<_>) = pairs.unzip();
    let (left, right) = (centred_ranks(&left), centred_ranks(&right));
    let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    Some(dot(&left, &right) / (dot(&left, &left) * dot(&right, &right)).sqrt())
        .filter(|rho| rho.is_finite())
}
