//! Statements as the extractor encodes them: one list of terms for each module, with sharing.

use rustc_hash::FxHashMap;

use crate::error::Result;
use crate::facts::{Key, wire};

/// A tag byte, and eight bytes whose meaning depends on the tag.
type EncodedTerm = [u8; 9];

/// A decoded term. Its subterms are indices into the module's list of terms.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Shape {
    /// A variable, by its de Bruijn index.
    Bound(u32),
    Constant(Key),
    /// `Eq`, `Ne` or `Iff`, whose last two arguments may be swapped.
    Symmetric(Key),
    Application(u32, u32),
    /// A `fun`, with the type of its variable and its body.
    Function(u32, u32),
    /// A `∀`, with the type of its variable and its body.
    Product(u32, u32),
    Sort(u32),
    /// A literal, a projection or a part of a universe.
    Atom(u64),
    /// A universe variable.
    Parameter(Key),
    /// A proof, whose content is not encoded.
    Proof,
}

/// The statements of one module.
pub struct Statements {
    terms: Vec<EncodedTerm>,
    /// For each theorem, the constant that its proof applies, and its statement.
    theorems: FxHashMap<Key, (Key, u32)>,
}

/// The statement of one theorem.
pub struct Statement<'a> {
    terms: &'a [EncodedTerm],
    /// The types of the statement's variables and hypotheses.
    pub(super) binders: Vec<u32>,
    pub(super) conclusion: u32,
    /// The constant that the theorem's proof applies.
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
    /// Decodes `term`. Subterms must precede their parent, so no traversal can loop.
    pub(super) fn shape(&self, term: u32) -> Option<Shape> {
        let &[tag, payload @ ..] = self.terms.get(term as usize)?;
        let word = u64::from_le_bytes(payload);
        let (left, right) = (word as u32, (word >> 32) as u32);
        let children_precede = left < term && right < term;
        Some(match tag {
            0 => Shape::Bound(left),
            1 => Shape::Constant(word),
            2 => Shape::Symmetric(word),
            3 if children_precede => Shape::Application(left, right),
            4 if children_precede => Shape::Function(left, right),
            5 if children_precede => Shape::Product(left, right),
            6 if children_precede => Shape::Sort(left),
            7 => Shape::Atom(word),
            8 => Shape::Parameter(word),
            9 => Shape::Proof,
            _ => return None,
        })
    }

    /// The head of `term`, and its arguments or other subterms, last first.
    pub(super) fn spine(&self, mut term: u32) -> (Option<Shape>, Vec<u32>) {
        let mut parts = Vec::new();
        loop {
            match self.shape(term) {
                Some(Shape::Application(function, argument)) => {
                    parts.push(argument);
                    term = function;
                }
                head @ Some(Shape::Function(binder, body) | Shape::Product(binder, body)) => {
                    parts.extend([body, binder]);
                    return (head, parts);
                }
                head => return (head, parts),
            }
        }
    }

    /// The relation and the two sides of an `=`, `≠` or `↔`.
    pub(super) fn sides(&self, term: u32) -> Option<(u32, u32, u32)> {
        let application = |term| match self.shape(term)? {
            Shape::Application(function, argument) => Some((function, argument)),
            _ => None,
        };
        let (function, right) = application(term)?;
        let (relation, left) = application(function)?;
        let head = application(relation).map_or(relation, |(head, _)| head);
        matches!(self.shape(head)?, Shape::Symmetric(_)).then_some((relation, left, right))
    }
}
