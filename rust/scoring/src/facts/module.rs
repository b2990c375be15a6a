//! The facts about one module, as flat arrays that the cache can store.

use std::borrow::Cow;

use bytemuck::{Pod, Zeroable};
use interesting_base::columns;
use interesting_base::ragged::Ragged;

use super::{Declaration, Key};

/// `to_additive` or `to_dual` pairs `source` with `target`.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub struct Translation {
    /// The constant that is translated.
    pub source: u32,
    /// The translation of `source`.
    pub target: u32,
    /// 0 for `to_additive`, 1 for `to_dual`.
    pub dictionary: u32,
}

columns! {
    /// The facts about one module. The lists have one row per declaration.
    pub struct Facts<'a> {
        /// The names that this module declares, in order, and then the others that it refers to.
        pub keys: Cow<'a, [Key]>,
        /// The constants, in the order of the source.
        pub declarations: Cow<'a, [Declaration]>,
        /// The full name of each constant.
        pub names: Ragged<'a, u8>,
        /// For each constant, those that its meaning depends on.
        pub mentions: Ragged<'a, u32>,
        /// The constants that the source of each theorem names.
        pub cited: Ragged<'a, u32>,
        /// For each constant, those in its type and value, where the extractor listed them.
        pub uses: Ragged<'a, u32>,
        /// The module's entries in the dictionaries of `to_additive` and `to_dual`.
        pub translations: Cow<'a, [Translation]>,
    }
}
