//! How much a theorem's statement has in common with the target's, each part weighed by its rarity.

use interesting_scoring::library::Node;
use interesting_scoring::statements::{Part, Pattern, StatementFeatures};

use super::KnownTheorems;

/// The weights of two sets, and of what they share.
#[derive(Clone, Copy, Default)]
pub struct Overlap {
    shared: f32,
    ours: f32,
    theirs: f32,
}

impl Overlap {
    /// 1 for equal sets.
    pub fn jaccard(self) -> f32 {
        self.shared / (self.ours + self.theirs - self.shared).max(self.shared).max(1.0)
    }

    /// The share of the target's that the theorem has.
    pub fn covered(self) -> f32 {
        (self.shared / self.ours.max(1.0)).min(1.0)
    }

    /// The share of the theorem's that the target has. A lemma that applies has most.
    pub fn contained(self) -> f32 {
        self.shared / self.theirs.max(1.0)
    }

    /// High for a lemma that applies, and is about the target's rare constants.
    pub fn aptness(self) -> f32 {
        self.contained().powi(3) * self.covered()
    }

    /// Of the patterns that stand no later than these parts.
    pub fn of_patterns(known: &KnownTheorems, sets: [&[Pattern]; 2], parts: [Part; 2]) -> Self {
        let weight = |pattern: &Pattern| {
            1 + pattern.constants.iter().flatten().map(|&c| known.rarity(c)).sum::<u32>()
        };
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

/// How far each constant counts as one of the target's, in eighths.
pub struct Vocabulary {
    credits: Vec<u8>,
    weight: u32,
}

const OWN: u8 = 8;
const NAMESAKE: u8 = 5;
const UNFOLDED: u8 = 4;

impl Vocabulary {
    pub fn new(known: &KnownTheorems, mentions: &[Node]) -> Self {
        let mut credits = vec![0; known.library.size()];
        for &own in mentions {
            let near = [(known.library.mentions(own), UNFOLDED), (known.namesakes(own), NAMESAKE)];
            for (constants, credit) in near.into_iter().chain([(&[own][..], OWN)]) {
                for &constant in constants {
                    credits[constant as usize] = credit.max(credits[constant as usize]);
                }
            }
        }
        Self { credits, weight: mentions.iter().map(|&own| known.rarity(own)).sum() }
    }

    /// With the constants of `theorem`, where those near to one of the target's count in part.
    #[inline]
    pub fn loosely(&self, known: &KnownTheorems, theorem: Node) -> Overlap {
        self.overlap(known, theorem, |credit| credit)
    }

    fn exactly(&self, known: &KnownTheorems, theorem: Node) -> Overlap {
        self.overlap(known, theorem, |credit| credit / OWN * OWN)
    }

    #[inline]
    fn overlap(&self, known: &KnownTheorems, theorem: Node, counted: impl Fn(u8) -> u8) -> Overlap {
        let (mut shared, mut theirs) = (0, 0);
        for &constant in known.library.mentions(theorem) {
            let rarity = known.rarity(constant);
            shared += rarity * u32::from(counted(self.credits[constant as usize]));
            theirs += rarity;
        }
        let shared = shared as f32 / f32::from(OWN);
        Overlap { shared, ours: self.weight as f32, theirs: theirs as f32 }
    }
}

/// The ways in which a theorem resembles the target.
#[derive(Clone, Copy)]
pub struct Likeness {
    pub constants: Overlap,
    pub near_constants: Overlap,
    pub patterns: Overlap,
    pub stems: Overlap,
    pub conclusions: Overlap,
    /// Of the theorem's left side with all of the target.
    pub rewrite: Overlap,
}

impl Likeness {
    pub fn new(
        known: &KnownTheorems,
        (vocabulary, ours): (&Vocabulary, &StatementFeatures),
        (theorem, theirs): (Node, &StatementFeatures),
    ) -> Self {
        let patterns =
            |parts| Overlap::of_patterns(known, [&ours.patterns, &theirs.patterns], parts);
        Self {
            constants: vocabulary.exactly(known, theorem),
            near_constants: vocabulary.loosely(known, theorem),
            patterns: patterns([Part::Binder; 2]),
            stems: Overlap::of_patterns(known, [&ours.stems, &theirs.stems], [Part::Binder; 2]),
            conclusions: patterns([Part::Conclusion; 2]),
            rewrite: patterns([Part::Binder, Part::Left]),
        }
    }

    /// From 0, to 1 for the same statement.
    pub fn similarity(&self) -> f32 {
        let all = [self.near_constants, self.patterns, self.stems, self.conclusions];
        all.iter().map(|overlap| overlap.jaccard()).sum::<f32>() / all.len() as f32
    }

    /// How likely it looks that the theorem applies to the target.
    pub fn aptness(&self) -> f32 {
        self.constants.aptness() * (0.2 + self.rewrite.contained() + self.patterns.contained())
    }
}
