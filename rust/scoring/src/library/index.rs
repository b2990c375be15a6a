//! A hash table from keys to constants that can be used where it lies in a mapped file.

use bytemuck::{Pod, Zeroable};
use interesting_base::ragged::Ragged;

use super::Node;
use crate::facts::Key;

const BUCKET_SIZE: usize = 4;

/// A key and a constant that answers to it.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C, packed(4))]
pub struct Entry {
    pub key: Key,
    pub node: Node,
}

fn bucket(key: Key, buckets: usize) -> usize {
    // Lean's hash of a name is not even in its high bits.
    ((u128::from(key.wrapping_mul(0x9e37_79b9_7f4a_7c15)) * buckets as u128) >> Key::BITS) as usize
}

pub fn build(entries: &[Entry]) -> Ragged<'static, Entry> {
    let buckets = entries.len() / BUCKET_SIZE + 1;
    Ragged::group(buckets, || entries.iter().map(|&e| (bucket(e.key, buckets) as u32, e)))
}

pub fn find<'a>(index: &'a Ragged<Entry>, key: Key) -> impl Iterator<Item = Node> + 'a {
    let entries = index.row(bucket(key, index.len())).iter();
    entries.filter(move |entry| { entry.key } == key).map(|entry| entry.node)
}
