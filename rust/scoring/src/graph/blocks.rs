//! Exact reach sums on a sorted acyclic graph, 512 nodes at a time.
//!
//! A node with one user is reached exactly when that user is, so its weight moves into the user.
//! Only the shared nodes remain to be tracked, each as one bit. A sweep takes a block of them and
//! pushes their bits towards the users, visiting only the nodes that some bit arrives at.

use std::sync::atomic::{AtomicUsize, Ordering};

use interesting_base::progress::Progress;
use interesting_base::ragged::Ragged;
use rayon::prelude::*;

use crate::error::Result;

/// The 64-bit words in a [`BitSet`].
const BLOCK_WORDS: usize = 8;
/// How many shared nodes one sweep handles.
const BLOCK_SIZE: usize = BLOCK_WORDS * 64;

/// Each worker holds a [`BitSet`] per node, so this limit bounds the memory on a large machine.
const MAX_WORKERS: usize = 8;

/// One bit per node of a block: a cache line, and one AVX-512 register.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct BitSet([u64; BLOCK_WORDS]);

/// A worker's buffers. `rows` and `pending` are all zero between sweeps.
struct Sweeper {
    /// For each node, the nodes of the block that it reaches.
    rows: Vec<BitSet>,
    /// One bit for each node that the sweep still has to visit.
    pending: Vec<u64>,
    /// For each node, the weight that it reaches in all of this worker's blocks so far.
    sums: Vec<u32>,
}

/// The reach sum of every node. Edges must point at lower numbers, without duplicates.
pub fn sums(edges: &Ragged<u32>, weights: &[u32], progress: &dyn Progress) -> Result<Vec<u32>> {
    let size = weights.len();
    let users = Ragged::group(size, || {
        edges.rows().zip(0..).flat_map(|(row, user)| row.iter().map(move |&node| (node, user)))
    });
    let (mut folded, mut shared) = (weights.to_vec(), Vec::new());
    for (node, users) in users.rows().enumerate() {
        match *users {
            [] => {}
            [only] => folded[only as usize] += folded[node],
            _ if folded[node] == 0 => {}
            _ => shared.push(node as u32),
        }
    }

    let blocks: Vec<_> = shared.chunks(BLOCK_SIZE).collect();
    progress.stage("Summing", blocks.len());
    let next = AtomicUsize::new(0);
    let work = |_| {
        let mut sweeper = Sweeper {
            rows: vec![BitSet::default(); size],
            pending: vec![0; size.div_ceil(64)],
            sums: vec![0; size],
        };
        while let Some(block) = blocks.get(next.fetch_add(1, Ordering::Relaxed)) {
            progress.check_cancelled()?;
            sweep(&mut sweeper, block, &users, &bit_planes(block, &folded));
            progress.step();
        }
        Ok(sweeper.sums)
    };
    let workers = rayon::current_num_threads().min(MAX_WORKERS).min(blocks.len());
    for part in (0..workers).into_par_iter().map(work).collect::<Result<Vec<_>>>()? {
        folded.iter_mut().zip(part).for_each(|(sum, part)| *sum += part);
    }
    Ok(folded)
}

/// Plane `p` marks the nodes of `block` whose weight has bit `p`.
fn bit_planes(block: &[u32], weights: &[u32]) -> Vec<BitSet> {
    let weights = || block.iter().map(|&node| weights[node as usize]);
    let planes = u32::BITS - weights().max().unwrap_or(0).leading_zeros();
    let plane = |p| {
        let mut row = BitSet::default();
        for (slot, weight) in weights().enumerate() {
            row.0[slot / 64] |= u64::from(weight >> p & 1) << (slot % 64);
        }
        row
    };
    (0..planes).map(plane).collect()
}

/// Adds to each node's sum the weights of the other nodes of `block` that it reaches.
#[multiversion::multiversion(targets("x86_64+avx512f+avx512vpopcntdq", "x86_64+avx2+popcnt"))]
fn sweep(sweeper: &mut Sweeper, block: &[u32], users: &Ragged<u32>, planes: &[BitSet]) {
    let Sweeper { rows, pending, sums } = sweeper;
    for &node in block {
        pending[node as usize / 64] |= 1 << (node % 64);
    }
    let mut slot = 0;
    for word in block[0] as usize / 64..pending.len() {
        while pending[word] != 0 {
            let node = word * 64 + pending[word].trailing_zeros() as usize;
            pending[word] &= pending[word] - 1;
            let mut row = std::mem::take(&mut rows[node]);
            let mut lanes = [0_u64; BLOCK_WORDS];
            for plane in planes.iter().rev() {
                for ((lane, bits), mask) in lanes.iter_mut().zip(row.0).zip(plane.0) {
                    *lane = *lane * 2 + u64::from((bits & mask).count_ones());
                }
            }
            sums[node] += lanes.iter().sum::<u64>() as u32;
            if block.get(slot) == Some(&(node as u32)) {
                row.0[slot / 64] |= 1 << (slot % 64);
                slot += 1;
            }
            for &user in users.row(node) {
                pending[user as usize / 64] |= 1 << (user % 64);
                for (bits, more) in rows[user as usize].0.iter_mut().zip(row.0) {
                    *bits |= more;
                }
            }
        }
    }
}
