//! The elaborated statements of a module's theorems, as
//! `lean/Interesting/Extract/Statements.lean` encodes them, and how two of them are related.

mod matching;
mod reading;
mod store;
mod usage;

use rustc_hash::FxHashMap;

use crate::error::Result;
use crate::facts::{Key, wire};
pub use matching::Relation;
pub use reading::{Part, Pattern, Reading, is_matcher, stem};
pub use store::StatementStore;
pub use usage::Usage;

/// A tag, and eight bytes that it gives a meaning to.
type Encoded = [u8; 9];

/// A term, with its parts as places in its module's list of terms.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Shape {
    /// A variable, by its de Bruijn index.
    Bound(u32),
    Constant(Key),
    /// `Eq`, `Ne` or `Iff`, whose last two arguments may change places.
    Symmetric(Key),
    Application(u32, u32),
    Function(u32, u32),
    Product(u32, u32),
    Sort(u32),
    /// A literal, a projection or a part of a universe.
    Atom(u64),
    /// A universe variable.
    Parameter(Key),
    /// Some proof.
    Proof,
}

/// The statements of one module.
pub struct Statements {
    terms: Vec<Encoded>,
    /// For each theorem, the constant that its proof applies, and its statement.
    theorems: FxHashMap<Key, (Key, u32)>,
}

/// The statement of one theorem.
pub struct Statement<'a> {
    terms: &'a [Encoded],
    /// The types of its variables and hypotheses.
    binders: Vec<u32>,
    conclusion: u32,
    /// The constant that its proof applies.
    pub head: Key,
}

impl Statements {
    /// Reads the extractor's reply.
    pub fn decode(bytes: &[u8]) -> Result<Self> {
        wire::decode(bytes, |reader| {
            let terms = reader.records()?.to_vec();
            let theorems = reader.list(|r| Some((r.key()?, (r.key()?, r.number()?))))?;
            Some(Self { terms, theorems: theorems.into_iter().collect() })
        })
    }

    /// Lean's hash of the name of each theorem.
    pub fn keys(&self) -> impl Iterator<Item = Key> {
        self.theorems.keys().copied()
    }

    /// The statement of the theorem with this key.
    pub fn get(&self, key: Key) -> Option<Statement<'_>> {
        let &(head, conclusion) = self.theorems.get(&key)?;
        let mut statement = Statement { terms: &self.terms, binders: Vec::new(), conclusion, head };
        while let Some(Shape::Product(binder, rest)) = statement.shape(statement.conclusion) {
            statement.binders.push(binder);
            statement.conclusion = rest;
        }
        Some(statement)
    }
}

impl Statement<'_> {
    /// Parts come before the whole, so no walk can go round in a circle.
    fn shape(&self, term: u32) -> Option<Shape> {
        let &[tag, payload @ ..] = self.terms.get(term as usize)?;
        let word = u64::from_le_bytes(payload);
        let (left, right) = (word as u32, (word >> 32) as u32);
        let has_parts = left < term && right < term;
        Some(match tag {
            0 => Shape::Bound(left),
            1 => Shape::Constant(word),
            2 => Shape::Symmetric(word),
            3 if has_parts => Shape::Application(left, right),
            4 if has_parts => Shape::Function(left, right),
            5 if has_parts => Shape::Product(left, right),
            6 if has_parts => Shape::Sort(left),
            7 => Shape::Atom(word),
            8 => Shape::Parameter(word),
            9 => Shape::Proof,
            _ => return None,
        })
    }
}
