//! One layer of a library, as flat arrays that the cache can store.

use std::borrow::Cow;

use bytemuck::{Pod, Zeroable};
use interesting_base::columns;
use interesting_base::ragged::Ragged;

use super::{ModuleId, Node, PackageId, index};
use crate::facts::Declaration;

/// The hashes that tell one version of a module from another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Revision {
    /// A hash of the module's own files, on which its facts depend.
    pub content: u64,
    /// A hash of the module's files and of all that it imports, on which its scores depend.
    pub closure: u64,
}

/// An entry of a dictionary of twins, and the module that made it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Pod, Zeroable)]
#[repr(C)]
pub(super) struct TwinEntry {
    pub source: Node,
    pub dictionary: u32,
    pub module: ModuleId,
    pub target: Node,
}

/// The users of one constant: the theorems that have it as a premise, and as a lemma.
pub type UserCounts = [u32; 2];

/// A theorem that is ranked, with nothing given.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Ranked {
    pub(super) proof_lines: u32,
    pub(super) description_length: u32,
    pub module: ModuleId,
}

columns! {
    /// What is stored about the theorems of a library's first layer. Other layers leave it empty.
    pub struct Totals<'a> {
        /// For each constant, its users in the layer.
        pub users: Cow<'a, [UserCounts]>,
        /// The theorems that are not deprecated, lowest I first.
        pub ranked: Cow<'a, [Ranked]>,
    }
}

columns! {
    /// Modules that were linked together. Constants and modules are numbered across all layers.
    pub struct Layer<'a> {
        pub(super) paths: Ragged<'a, u8>,
        pub(super) revisions: Cow<'a, [Revision]>,
        pub(super) packages: Cow<'a, [PackageId]>,
        pub(super) imports: Ragged<'a, ModuleId>,
        /// For each module, the number after that of its last constant.
        pub(super) module_ends: Cow<'a, [Node]>,
        pub(super) declarations: Cow<'a, [Declaration]>,
        pub(super) names: Ragged<'a, u8>,
        pub(super) index: Ragged<'a, index::Entry>,
        /// Sorted, for binary search.
        pub(super) twins: Cow<'a, [TwinEntry]>,
        pub(super) premises: Ragged<'a, Node>,
        pub(super) mentions: Ragged<'a, Node>,
        pub(super) lemmas: Ragged<'a, Node>,
        /// How many of each theorem's lemmas its source does not cite.
        pub(super) found_counts: Cow<'a, [u32]>,
        pub(super) routes_to_axioms: Ragged<'a, Node>,
        /// V of each theorem, with nothing given.
        pub(super) proof_lines: Cow<'a, [u32]>,
        /// L of each theorem, with nothing given.
        pub(super) description_lengths: Cow<'a, [u32]>,
        pub(super) totals: Totals<'a>,
    }
}
