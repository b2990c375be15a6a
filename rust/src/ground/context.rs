//! Passes context along a graph. Both the citation graph and the theorem graph use this.

/// How far context travels.
pub const HOPS: usize = 2;

/// Each node's value after [`HOPS`] rounds, in each of which a `share` of its `own` value gives way to
/// the mean of its neighbours'. An edge joins both ways, and a node without any keeps its value.
pub fn spread(own: &[f32], edges: &[(usize, usize)], share: f32) -> Vec<f32> {
    (0..HOPS).fold(own.to_vec(), |values, _| {
        let mut heard = vec![(0.0, 0.0); own.len()];
        for (to, from) in edges.iter().flat_map(|&(a, b)| [(a, b), (b, a)]) {
            heard[to] = (heard[to].0 + values[from], heard[to].1 + 1.0);
        }
        let mixed = |(&own, (sum, count)): (&f32, (f32, f32))| {
            if count > 0.0 { own + share * (sum / count - own) } else { own }
        };
        own.iter().zip(heard).map(mixed).collect()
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
