//! Mixes each node's value with its neighbours', in the citation graph and in the theorem graph.

use interesting_base::ragged::Ragged;

/// The number of rounds, and so the greatest distance at which a node affects another.
pub const HOPS: usize = 2;

/// How the values of a node's neighbours are combined.
#[derive(Clone, Copy)]
pub enum Pooling {
    /// The mean of the neighbours' values, or the node's own value if it has no neighbour.
    Mean,
    /// The maximum of the neighbours' values and the given floor.
    Max(f32),
}

/// Applies `value = (1 − share) · own + share · pooling(neighbours)` to all nodes, [`HOPS`] times.
/// Edges are undirected.
pub fn propagate(own: &[f32], edges: &[(usize, usize)], share: f32, pooling: Pooling) -> Vec<f32> {
    let both_ways = || edges.iter().flat_map(|&(a, b)| [(a as u32, b), (b as u32, a)]);
    let neighbours = Ragged::group(own.len(), both_ways);
    (0..HOPS).fold(own.to_vec(), |values, _| {
        let mixed = |(&own, neighbours): (&f32, &[usize])| {
            let theirs = neighbours.iter().map(|&node| values[node]);
            let pooled = match pooling {
                Pooling::Max(floor) => theirs.fold(floor, f32::max),
                Pooling::Mean if neighbours.is_empty() => own,
                Pooling::Mean => theirs.sum::<f32>() / neighbours.len() as f32,
            };
            own + share * (pooled - own)
        };
        own.iter().zip(neighbours.rows()).map(mixed).collect()
    })
}

/// The indices of the `count` highest `scores`, highest first. Ties go to the lower index.
pub fn top_indices(scores: &[f32], count: usize) -> Vec<usize> {
    let order = |a: &usize, b: &usize| scores[*b].total_cmp(&scores[*a]).then(a.cmp(b));
    let mut indices = Vec::from_iter(0..scores.len());
    if count < indices.len() {
        indices.select_nth_unstable_by(count, order);
        indices.truncate(count);
    }
    indices.sort_unstable_by(order);
    indices
}

/// The [`top_indices`], each with its score.
pub fn best(scores: &[f32], count: usize) -> Vec<(usize, f32)> {
    top_indices(scores, count).into_iter().map(|index| (index, scores[index])).collect()
}
