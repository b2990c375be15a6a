//! Passes context along a graph. Both the citation graph and the theorem graph use this.

use interesting_base::ragged::Ragged;

/// How far context travels.
pub const HOPS: usize = 2;

/// What a node hears of its neighbours' values.
#[derive(Clone, Copy)]
pub enum Pooling {
    /// Their mean, or with no neighbour, its own value.
    Mean,
    /// The highest, and at least this.
    Highest(f32),
}

/// Each node's value after [`HOPS`] rounds, in each of which a `share` of its `own` value gives way to
/// what it hears. An edge joins both ways.
pub fn spread(own: &[f32], edges: &[(usize, usize)], share: f32, pooling: Pooling) -> Vec<f32> {
    let both_ways = || edges.iter().flat_map(|&(a, b)| [(a as u32, b), (b as u32, a)]);
    let neighbours = Ragged::group(own.len(), both_ways);
    (0..HOPS).fold(own.to_vec(), |values, _| {
        let mixed = |(&own, near): (&f32, &[usize])| {
            let theirs = near.iter().map(|&node| values[node]);
            let heard = match pooling {
                Pooling::Highest(floor) => theirs.fold(floor, f32::max),
                Pooling::Mean if near.is_empty() => own,
                Pooling::Mean => theirs.sum::<f32>() / near.len() as f32,
            };
            own + share * (heard - own)
        };
        own.iter().zip(neighbours.rows()).map(mixed).collect()
    })
}

/// The places of the `count` highest `scores`, best first. Of equal ones, the earlier wins.
pub fn best(scores: &[f32], count: usize) -> Vec<usize> {
    let order = |a: &usize, b: &usize| scores[*b].total_cmp(&scores[*a]).then(a.cmp(b));
    let mut places = Vec::from_iter(0..scores.len());
    if count < places.len() {
        places.select_nth_unstable_by(count, order);
        places.truncate(count);
    }
    places.sort_unstable_by(order);
    places
}
