//! Compares the bitset sweep with one walk per node, on graphs large enough for several blocks.

use interesting_base::progress::{NoProgress, Progress};
use interesting_base::ragged::Ragged;
use interesting_scoring::error::Error;
use interesting_scoring::graph::{ArrayGraph, reach_sums};

use crate::seeded;
use crate::synthetic::reached;

fn sums(edges: &Ragged<u32>, weights: &[u32]) -> Vec<u32> {
    let roots = Vec::from_iter(0..weights.len() as u32);
    reach_sums(&ArrayGraph { edges, weights }, &roots, &NoProgress).unwrap()
}

#[test]
fn the_sweep_equals_a_walk_per_node() {
    seeded(12, |rng| {
        let (size, degree, cycles) = (rng.u32(1..3000), rng.usize(2..8), rng.u32(..4));
        let weights: Vec<_> = (0..size).map(|_| rng.u32(..1 << 16) >> rng.u32(..18)).collect();
        let row = |node: u32| {
            let end = if rng.u32(..200) < cycles { size } else { node + 1 };
            Vec::from_iter((0..rng.usize(..degree)).map(|_| rng.u32(..end)))
        };
        let edges: Ragged<u32> = (0..size).map(row).collect();
        let naive = |node| {
            let set = reached(&[node], |n| edges.row(n), |_| true);
            set.iter().map(|&n| weights[n as usize]).sum::<u32>()
        };
        assert_eq!(sums(&edges, &weights), Vec::from_iter((0..size).map(naive)));
    });
}

#[test]
fn a_long_chain_a_ladder_and_a_cycle_need_no_stack() {
    const SIZE: u32 = 100_000;
    let (weights, counts) = (vec![1; SIZE as usize], Vec::from_iter(1..=SIZE));
    for width in [1, 2] {
        let edges = (0..SIZE).map(|node| node.saturating_sub(width)..node).collect();
        assert_eq!(sums(&edges, &weights), counts);
    }
    let cycle = (0..SIZE).map(|node| [(node + 1) % SIZE]).collect();
    assert_eq!(sums(&cycle, &weights), vec![SIZE; SIZE as usize]);
}

#[test]
fn the_sweep_stops_when_it_is_cancelled() {
    struct Cancelled;
    impl Progress for Cancelled {
        fn cancelled(&self) -> bool {
            true
        }
    }
    let edges = &[vec![], vec![0], vec![0]].into_iter().collect();
    let outcome = reach_sums(&ArrayGraph { edges, weights: &[1, 1, 1] }, &[1, 2], &Cancelled);
    assert!(matches!(outcome, Err(Error::Base(interesting_base::error::Error::Cancelled))));
}
