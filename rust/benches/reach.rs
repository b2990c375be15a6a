//! Exact V for every node of a graph of Mathlib's size, beside a parallel petgraph walk per node.
#![allow(missing_docs, clippy::unwrap_used)]

use std::sync::LazyLock;

use criterion::{Criterion, SamplingMode, criterion_group, criterion_main};
use fastrand::Rng;
use interesting_base::progress::NoProgress;
use interesting_base::ragged::Ragged;
use interesting_scoring::graph::{ArrayGraph, reach_sums};
use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::visit::{Dfs, Walker};
use rayon::prelude::*;

const NODES: u32 = 300_000;
const MODULE: u32 = 37;

/// The baseline walks from one node in this many, since all of them take minutes.
const STRIDE: usize = 100;

struct Generated {
    edges: Ragged<'static, u32>,
    weights: Vec<u32>,
}

/// Most theorems cite few others and some cite very many. A premise is in the same module, or in a
/// recent one, or was cited before, which makes a few lemmas popular.
fn generate(edge_count: usize) -> Generated {
    let rng = &mut Rng::with_seed(0);
    let skewed = |rng: &mut Rng, mean: f64| (rng.f64().ln().powi(2) * mean / 2.0).round() as u32;
    let (mut edges, mut cited) = (Ragged::default(), Vec::<u32>::with_capacity(edge_count));
    for node in 0..NODES {
        let mean = edge_count.saturating_sub(cited.len()) as f64 / f64::from(NODES - node);
        let mut row = Vec::from_iter((0..skewed(rng, mean).min(node)).map(|_| {
            match (rng.u8(..10), node % MODULE) {
                (0..3, before @ 1..) => node - rng.u32(1..=before),
                (5.., _) if !cited.is_empty() => cited[rng.usize(..cited.len())],
                _ => node - f64::from(node).powf(rng.f64()) as u32,
            }
        }));
        row.sort_unstable();
        row.dedup();
        cited.extend(&row);
        edges.push(row);
    }
    Generated { edges, weights: (0..NODES).map(|_| 1 + skewed(rng, 3.0)).collect() }
}

fn sweep(Generated { edges, weights }: &Generated) -> Vec<u32> {
    reach_sums(&ArrayGraph { edges, weights }, &Vec::from_iter(0..NODES), &NoProgress).unwrap()
}

fn walks(graph: &DiGraph<u32, ()>) -> Vec<u32> {
    let walk = |dfs: &mut Dfs<_, _>, node| {
        dfs.reset(graph);
        dfs.move_to(NodeIndex::new(node));
        dfs.iter(graph).map(|node| graph[node]).sum()
    };
    let nodes = (0..graph.node_count()).into_par_iter().step_by(STRIDE);
    nodes.map_init(|| Dfs::empty(graph), walk).collect()
}

fn reach(criterion: &mut Criterion) {
    for (name, edge_count) in [("cited", 1_500_000), ("term", 8_000_000)] {
        let generated = LazyLock::new(|| generate(edge_count));
        let baseline = LazyLock::new(|| {
            let mut graph = DiGraph::new();
            generated.weights.iter().for_each(|&weight| _ = graph.add_node(weight));
            let rows = generated.edges.rows().zip(0_u32..);
            graph.extend_with_edges(rows.flat_map(|(row, n)| row.iter().map(move |&to| (n, to))));
            assert!(walks(&graph).iter().eq(sweep(&generated).iter().step_by(STRIDE)));
            graph
        });
        let mut group = criterion.benchmark_group(name);
        group.sample_size(10).sampling_mode(SamplingMode::Flat);
        group.bench_function("sweep", |bencher| {
            let generated = &*generated;
            bencher.iter(|| sweep(generated));
        });
        group.bench_function("petgraph-hundredth", |bencher| {
            let graph = &*baseline;
            bencher.iter(|| walks(graph));
        });
    }
}

criterion_group!(benches, reach);
criterion_main!(benches);
