//! Compares a theorem's statement with the target's. Constants and patterns are weighted by rarity.

use interesting_scoring::library::Node;
use interesting_scoring::statements::{Part, Pattern, StatementFeatures};

use super::KnownTheorems;

/// The pattern factor in the applicability of a theorem that shares no pattern with the target.
const BASE_APPLICABILITY: f32 = 0.2;

/// The weight of `pattern`, which grows with the rarity of its constants.
pub fn pattern_weight(known: &KnownTheorems, pattern: &Pattern) -> u32 {
    1 + pattern.constants.iter().flatten().map(|&c| known.rarity(c)).sum::<u32>()
}

/// The weights of the target's set (`ours`), of a theorem's (`theirs`), and of their intersection.
#[derive(Clone, Copy, Default)]
pub struct Overlap {
    shared: f32,
    ours: f32,
    theirs: f32,
}

impl Overlap {
    /// The weighted Jaccard index, which is 1 for equal sets.
    pub fn jaccard(self) -> f32 {
        self.shared / (self.ours + self.theirs - self.shared).max(self.shared).max(1.0)
    }

    /// The share of the target's set that the theorem has.
    pub fn covered(self) -> f32 {
        (self.shared / self.ours.max(1.0)).min(1.0)
    }

    /// The share of the theorem's set that the target has. It is near 1 for a lemma that applies.
    pub fn contained(self) -> f32 {
        self.shared / self.theirs.max(1.0)
    }

    /// `contained³ · covered`: high for a lemma that applies and is about the target's rare
    /// constants.
    pub fn applicability(self) -> f32 {
        self.contained().powi(3) * self.covered()
    }

    /// The overlap of the target's patterns and a theorem's, each limited to those in its entry of
    /// `parts` or in an earlier [`Part`].
    pub fn of_patterns(known: &KnownTheorems, sets: [&[Pattern]; 2], parts: [Part; 2]) -> Self {
        let weight = |pattern| pattern_weight(known, pattern);
        let within = |side: usize| sets[side].iter().filter(move |p| p.part <= parts[side]);
        let (mut ours, mut shared, mut theirs) = (within(0).peekable(), 0, 0);
        for pattern in within(1) {
            while ours.next_if(|own| own.hash < pattern.hash).is_some() {}
            let is_shared = ours.peek().is_some_and(|own| own.hash == pattern.hash);
            theirs += weight(pattern);
            shared += u32::from(is_shared) * weight(pattern);
        }
        let ours = within(0).map(weight).sum::<u32>() as f32;
        Self { shared: shared as f32, ours, theirs: theirs as f32 }
    }
}

/// The target's constants, and those related to them.
pub struct TargetVocabulary {
    /// For each constant, how far it counts as one of the target's, out of [`FULL_CREDIT`].
    credits: Vec<u8>,
    /// The total rarity of the target's constants.
    weight: u32,
}

/// The credit for a constant of the target.
const FULL_CREDIT: u8 = 8;
/// The credit for a constant that is named like one of the target's, in another namespace.
const SAME_STEM_CREDIT: u8 = 5;
/// The credit for a constant in the definition of one of the target's.
const UNFOLDED_CREDIT: u8 = 4;

impl TargetVocabulary {
    pub fn new(known: &KnownTheorems, mentions: &[Node]) -> Self {
        let mut credits = vec![0; known.library.size()];
        for &own in mentions {
            let near = [
                (known.library.mentions(own), UNFOLDED_CREDIT),
                (known.same_stem(own), SAME_STEM_CREDIT),
            ];
            for (constants, credit) in near.into_iter().chain([(&[own][..], FULL_CREDIT)]) {
                for &constant in constants {
                    credits[constant as usize] = credit.max(credits[constant as usize]);
                }
            }
        }
        Self { credits, weight: mentions.iter().map(|&own| known.rarity(own)).sum() }
    }

    /// The overlap with the constants of `theorem`, with partial credit for related constants.
    #[inline]
    pub fn loose_overlap(&self, known: &KnownTheorems, theorem: Node) -> Overlap {
        self.overlap(known, theorem, |credit| credit)
    }

    /// The overlap with the constants of `theorem`, with no credit for related constants.
    fn exact_overlap(&self, known: &KnownTheorems, theorem: Node) -> Overlap {
        self.overlap(known, theorem, |credit| credit / FULL_CREDIT * FULL_CREDIT)
    }

    #[inline]
    fn overlap(&self, known: &KnownTheorems, theorem: Node, counted: impl Fn(u8) -> u8) -> Overlap {
        let (mut shared, mut theirs) = (0, 0);
        for &constant in known.library.mentions(theorem) {
            let rarity = known.rarity(constant);
            shared += rarity * u32::from(counted(self.credits[constant as usize]));
            theirs += rarity;
        }
        let shared = shared as f32 / f32::from(FULL_CREDIT);
        Overlap { shared, ours: self.weight as f32, theirs: theirs as f32 }
    }
}

/// The overlaps between a theorem's statement and the target's.
#[derive(Clone, Copy)]
pub struct Comparison {
    pub constants: Overlap,
    pub near_constants: Overlap,
    pub patterns: Overlap,
    pub stems: Overlap,
    pub conclusions: Overlap,
    /// The overlap of the theorem's left side with the whole target.
    pub rewrite: Overlap,
}

impl Comparison {
    /// Compares the target, which has `vocabulary` and the features `ours`, with `theorem`.
    pub fn new(
        known: &KnownTheorems,
        vocabulary: &TargetVocabulary,
        ours: &StatementFeatures,
        theorem: Node,
        theirs: &StatementFeatures,
    ) -> Self {
        let patterns =
            |parts| Overlap::of_patterns(known, [&ours.patterns, &theirs.patterns], parts);
        Self {
            constants: vocabulary.exact_overlap(known, theorem),
            near_constants: vocabulary.loose_overlap(known, theorem),
            patterns: patterns([Part::Binder; 2]),
            stems: Overlap::of_patterns(known, [&ours.stems, &theirs.stems], [Part::Binder; 2]),
            conclusions: patterns([Part::Conclusion; 2]),
            rewrite: patterns([Part::Binder, Part::Left]),
        }
    }

    /// The mean of four Jaccard indices: from 0, to 1 for the same statement.
    pub fn similarity(&self) -> f32 {
        let all = [self.near_constants, self.patterns, self.stems, self.conclusions];
        all.iter().map(|overlap| overlap.jaccard()).sum::<f32>() / all.len() as f32
    }

    /// A score for how likely the theorem is to apply to the target.
    pub fn applicability(&self) -> f32 {
        self.constants.applicability()
            * (BASE_APPLICABILITY + self.rewrite.contained() + self.patterns.contained())
    }
}
