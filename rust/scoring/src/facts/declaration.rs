//! The fixed-size facts about one constant, laid out as the cache stores them.

use bytemuck::{Pod, Zeroable};

/// The part that a constant plays in the scores.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct Role(u8);

impl Role {
    /// A constant that is not a theorem and has no source of its own. It costs nothing, but what it
    /// mentions does.
    pub const GENERATED: Self = Self(0);
    /// A definition, type or instance that an author wrote, or the twin of one.
    pub const DEFINITION: Self = Self(1);
    /// A theorem that an author wrote, or the twin of one.
    pub const THEOREM: Self = Self(2);
    /// Another name for the theorem that is its origin.
    pub const ALIAS: Self = Self(3);
    /// A `where` or `let rec` proof inside the theorem that is its origin.
    pub const HELPER: Self = Self(4);
    /// A theorem that Lean generated, such as an equation lemma.
    pub const GENERATED_THEOREM: Self = Self(5);

    /// Whether a constant with this role is listed with a score.
    pub fn is_scored(self) -> bool {
        self == Self::THEOREM || self == Self::ALIAS
    }

    /// Whether a constant with this role can count towards a statement's L.
    pub fn is_vocabulary(self) -> bool {
        self == Self::DEFINITION || self == Self::GENERATED
    }
}

/// Yes-or-no facts about a constant.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct Flags(u8);

impl Flags {
    /// The constant has the attribute `deprecated`.
    pub const DEPRECATED: Self = Self(1);
    /// The constant depends on `sorry`.
    pub const SORRY: Self = Self(2);
    /// The constant is an auxiliary lemma that Lean split off another proof.
    pub const AUXILIARY: Self = Self(4);
    /// The constant's source is missing or could not be split, so its S and own lines are estimates.
    pub const ESTIMATED: Self = Self(8);
    /// The constant's V or L includes an estimate.
    pub const APPROXIMATE: Self = Self(16);
    /// `to_additive` or `to_dual` generated the constant from its origin.
    pub const TWIN: Self = Self(32);
    /// The constant is an axiom, and not one of Lean's standard ones.
    pub const AXIOM: Self = Self(64);
    /// The constant is such an axiom, or depends on one.
    pub const RESTS_ON_AXIOM: Self = Self(128);

    /// Whether `flag` is set.
    pub fn has(self, flag: Self) -> bool {
        self.0 & flag.0 != 0
    }

    /// These flags, plus `flag` if `on` is true.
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
    /// The line of the constant's name, counted from 1.
    pub line: u32,
    /// S, the length of the statement in characters.
    pub statement_length: u32,
    /// The lines of the theorem's own proof, without those of its premises.
    pub own_lines: u32,
    /// The constant that an alias, helper or twin comes from. This is an index into a module's keys
    /// before linking, and a constant's number in a library after it.
    pub origin: u32,
    /// The part that the constant plays in the scores.
    pub role: Role,
    /// Whether the constant is deprecated, depends on `sorry`, and so on.
    pub flags: Flags,
    /// For a twin, the attribute that made it: 0 for `to_additive`, 1 for `to_dual`.
    pub dictionary: u16,
}
