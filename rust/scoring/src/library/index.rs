//! A hash table from keys to constants, which can be read straight from a mapped file.

use bytemuck::{Pod, Zeroable};
use interesting_base::ragged::Ragged;

use super::Node;
use crate::facts::Key;

/// The mean number of entries in a bucket.
const BUCKET_SIZE: usize = 4;

/// 2⁶⁴ divided by the golden ratio, for Fibonacci hashing.
const MULTIPLIER: u64 = 0x9e37_79b9_7f4a_7c15;

/// A constant under one of its keys.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C, packed(4))]
pub struct Entry {
    pub key: Key,
    pub node: Node,
}

fn bucket(key: Key, buckets: usize) -> usize {
    // Lean's hash of a name is not uniform in its high bits.
    ((u128::from(key.wrapping_mul(MULTIPLIER)) * buckets as u128) >> Key::BITS) as usize
}

/// Sorts `entries` into buckets.
pub fn build(entries: &[Entry]) -> Ragged<'static, Entry> {
    let buckets = entries.len() / BUCKET_SIZE + 1;
    Ragged::group(buckets, || entries.iter().map(|&e| (bucket(e.key, buckets) as u32, e)))
}

/// The constants that `index` holds under `key`.
pub fn find<'a>(index: &'a Ragged<Entry>, key: Key) -> impl Iterator<Item = Node> + 'a {
    let entries = index.row(bucket(key, index.len())).iter();
    entries.filter(move |entry| { entry.key } == key).map(|entry| entry.node)
}
