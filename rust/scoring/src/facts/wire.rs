//! Decodes what `lean/Interesting/Extract/Wire.lean` encodes.

use interesting_base::error::internal;

use super::{Flags, Key};
use crate::error::Result;
use crate::source::{Position, Span};

/// What Lean's data says a constant is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A constant of theorem kind.
    Theorem,
    /// A definition, inductive type, opaque constant or axiom.
    Definition,
    /// A constructor, recursor, matcher or the like.
    Generated,
}

/// Where Lean says a constant was declared.
#[derive(Clone, Copy, Debug)]
pub struct Ranges {
    /// The whole declaration.
    pub whole: Span,
    /// Its name, or what stands in for one.
    pub name: Span,
}

/// One constant, as the extractor describes it.
#[derive(Clone, Debug)]
pub struct Constant<'a> {
    /// Lean's hash of its name.
    pub key: Key,
    /// Its full name.
    pub name: &'a str,
    /// What it is.
    pub kind: Kind,
    /// Its flags.
    pub flags: Flags,
    /// Where it was declared.
    pub ranges: Option<Ranges>,
    /// The constant at the head of its value.
    pub head: Key,
    /// The constants that its meaning rests on, with repeats.
    pub mentions: Vec<Key>,
    /// The constants in its type and value, where they are needed.
    pub uses: Vec<Key>,
}

/// One module, as the extractor describes it.
#[derive(Clone, Debug, Default)]
pub struct Extracted<'a> {
    /// Its constants, in no particular order.
    pub constants: Vec<Constant<'a>>,
    /// Its translations, oldest first: the dictionary, the source and the target.
    pub translations: Vec<(u8, Key, Key)>,
}

/// A place in the source that names a constant.
pub type Citation = (Position, Key);

/// The bytes that are still to be decoded.
pub struct Reader<'a>(&'a [u8]);

/// Decodes all of `bytes` with `read`.
pub fn decode<'a, T>(
    bytes: &'a [u8],
    read: impl FnOnce(&mut Reader<'a>) -> Option<T>,
) -> Result<T> {
    let mut reader = Reader(bytes);
    read(&mut reader)
        .filter(|_| reader.0.is_empty())
        .ok_or_else(|| internal("the extractor and the core disagree on a message").into())
}

impl<'a> Reader<'a> {
    fn bytes<const N: usize>(&mut self) -> Option<[u8; N]> {
        self.0.split_off(..N)?.try_into().ok()
    }

    /// A number.
    pub fn number(&mut self) -> Option<u32> {
        self.bytes().map(u32::from_le_bytes)
    }

    /// A reference to a constant.
    pub fn key(&mut self) -> Option<Key> {
        self.bytes().map(Key::from_le_bytes)
    }

    /// A string.
    pub fn text(&mut self) -> Option<&'a str> {
        let len = self.number()? as usize;
        std::str::from_utf8(self.0.split_off(..len)?).ok()
    }

    /// A list whose items have `N` bytes each, as it lies.
    pub fn records<const N: usize>(&mut self) -> Option<&'a [[u8; N]]> {
        let len = (self.number()? as usize).checked_mul(N)?;
        Some(self.0.split_off(..len)?.as_chunks().0)
    }

    /// All that is left.
    pub fn rest(&mut self) -> &'a [u8] {
        std::mem::take(&mut self.0)
    }

    /// A list.
    pub fn list<T>(&mut self, mut item: impl FnMut(&mut Self) -> Option<T>) -> Option<Vec<T>> {
        let len = self.number()? as usize;
        let mut items = Vec::with_capacity(len.min(self.0.len() / size_of::<Key>()));
        for _ in 0..len {
            items.push(item(self)?);
        }
        Some(items)
    }

    /// A position.
    pub fn position(&mut self) -> Option<Position> {
        Some(Position { line: self.number()?, column: self.number()? })
    }

    fn span(&mut self) -> Option<Span> {
        Some(Span { start: self.position()?, end: self.position()? })
    }

    fn constant(&mut self) -> Option<Constant<'a>> {
        let (key, name, [kind, bits]) = (self.key()?, self.text()?, self.bytes()?);
        let kind = *[Kind::Theorem, Kind::Definition, Kind::Generated].get(usize::from(kind))?;
        let flags = Flags::default()
            .with(Flags::DEPRECATED, bits & 2 != 0)
            .with(Flags::SORRY, bits & 4 != 0 || name == "sorryAx")
            .with(Flags::AUXILIARY, bits & 8 != 0);
        let ranges = match bits & 1 {
            0 => None,
            _ => Some(Ranges { whole: self.span()?, name: self.span()? }),
        };
        let (head, mentions, uses) = (self.key()?, self.list(Self::key)?, self.list(Self::key)?);
        Some(Constant { key, name, kind, flags, ranges, head, mentions, uses })
    }

    /// The printed form of each declaration of a module.
    pub fn printed(&mut self) -> Option<Vec<(Key, &'a str)>> {
        self.list(|r| Some((r.key()?, r.text()?)))
    }

    /// The facts about a module.
    pub fn extracted(&mut self) -> Option<Extracted<'a>> {
        Some(Extracted {
            constants: self.list(Self::constant)?,
            translations: self.list(|r| Some((r.bytes::<1>()?[0], r.key()?, r.key()?)))?,
        })
    }
}
