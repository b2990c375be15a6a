//! What one module contributes to the scores. Facts depend on that module's own files alone: other
//! constants are referred to by key, and found when the modules are linked.

mod assemble;
mod authorship;
pub mod wire;

use std::borrow::Cow;

pub use assemble::{Text, assemble};
pub use authorship::TRANSLATORS;
use bytemuck::{Pod, Zeroable};
use interesting_base::columns;
use interesting_base::ragged::Ragged;

/// Identifies a name. A constant answers to two keys: Lean's hash of its name, which the extractor
/// gets for free, and [`text_key`], for names that arrive as text.
pub type Key = u64;

/// The key of a full name as Lean prints it.
pub fn text_key(name: impl AsRef<[u8]>) -> Key {
    xxhash_rust::xxh3::xxh3_64(name.as_ref())
}

/// A name as users type it: without the prefix that makes it private.
pub fn user_name(name: &str) -> &str {
    name.strip_prefix("_private.").and_then(|rest| rest.split_once(".0.")).map_or(name, |n| n.1)
}

/// Where the premises of a theorem come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Premises {
    /// The theorems that its source names
    Cited,
    /// The theorems in its proof term, with all that tactics found
    Term,
}

impl Premises {
    /// The word for it in options, requests and file names.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Cited => "cited",
            Self::Term => "term",
        }
    }
}

/// The part that a constant plays in the scores.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct Role(u8);

impl Role {
    /// No theorem, and without source of its own. It costs nothing, but what it mentions does.
    pub const GENERATED: Self = Self(0);
    /// A definition, type or instance that an author wrote, or the twin of one.
    pub const DEFINITION: Self = Self(1);
    /// A theorem that an author wrote, or the twin of one.
    pub const THEOREM: Self = Self(2);
    /// Another name for the theorem that is its origin.
    pub const ALIAS: Self = Self(3);
    /// A `where` or `let rec` proof inside the theorem that is its origin.
    pub const HELPER: Self = Self(4);
    /// A theorem that nobody wrote.
    pub const GENERATED_THEOREM: Self = Self(5);

    /// Whether it is listed with a score.
    pub fn is_scored(self) -> bool {
        self == Self::THEOREM || self == Self::ALIAS
    }

    /// Whether it can be part of a statement's vocabulary.
    pub fn is_vocabulary(self) -> bool {
        self == Self::DEFINITION || self == Self::GENERATED
    }
}

/// Yes-or-no facts about a constant.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct Flags(u8);

impl Flags {
    /// It has the attribute `deprecated`.
    pub const DEPRECATED: Self = Self(1);
    /// It rests on `sorry`.
    pub const SORRY: Self = Self(2);
    /// It is a piece that Lean split off some other proof.
    pub const AUXILIARY: Self = Self(4);
    /// Its source is missing, so its own measures are estimates.
    pub const NO_SOURCE: Self = Self(8);
    /// Its V or L includes such an estimate.
    pub const APPROXIMATE: Self = Self(16);
    /// `to_additive` or `to_dual` made it from its origin.
    pub const TWIN: Self = Self(32);

    /// Whether `flag` is set.
    pub fn has(self, flag: Self) -> bool {
        self.0 & flag.0 != 0
    }

    /// These flags, with `flag` too if `on`.
    pub fn with(self, flag: Self, on: bool) -> Self {
        if on { Self(self.0 | flag.0) } else { self }
    }

    /// These flags, without `flag`.
    pub fn without(self, flag: Self) -> Self {
        Self(self.0 & !flag.0)
    }
}

/// The fixed-size facts about a constant.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub struct Declaration {
    /// The line of its name, counted from 1.
    pub line: u32,
    /// S.
    pub statement_length: u32,
    /// The lines of its own proof.
    pub own_lines: u32,
    /// What an alias, helper or twin comes from. Like every reference, this is an index into
    /// [`Facts::keys`] here, and a constant's number in a library.
    pub origin: u32,
    /// Its part in the scores.
    pub role: Role,
    /// Its flags.
    pub flags: Flags,
    /// For a twin, the dictionary that made it.
    pub dictionary: u16,
}

/// `to_additive` or `to_dual` pairs `source` with `target`.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub struct Translation {
    /// The constant that is translated.
    pub source: u32,
    /// Its translation.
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
        /// Their full names.
        pub names: Ragged<'a, u8>,
        /// The constants that each one's meaning rests on.
        pub mentions: Ragged<'a, u32>,
        /// The constants that the source of each theorem names.
        pub cited: Ragged<'a, u32>,
        /// The constants in each one's type and value, where the extractor listed them.
        pub uses: Ragged<'a, u32>,
        /// What the module adds to the dictionaries.
        pub translations: Cow<'a, [Translation]>,
    }
}
