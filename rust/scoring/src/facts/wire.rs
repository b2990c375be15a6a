//! Decodes the extractor's binary messages. Numbers are little-endian, and a string or a list
//! starts with its length.

use interesting_base::error::internal;

use super::{Flags, Key};
use crate::error::Result;
use crate::source::{Position, Span};

// The bits of a constant's flag byte.
const HAS_RANGES: u8 = 1;
const IS_DEPRECATED: u8 = 2;
const HAS_SORRY: u8 = 4;
const IS_AUXILIARY: u8 = 8;
const IS_AXIOM: u8 = 16;

/// The kind of a constant, according to Lean.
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
    /// The declaration's name, or the keyword of an anonymous instance.
    pub name: Span,
}

/// One constant, as the extractor describes it.
#[derive(Clone, Debug)]
pub struct Constant<'a> {
    /// Lean's hash of the constant's name.
    pub key: Key,
    /// The constant's full name.
    pub name: &'a str,
    /// Whether the constant is a theorem, a definition, or generated.
    pub kind: Kind,
    /// The flags that Lean can tell: deprecated, `sorry`, auxiliary and axiom.
    pub flags: Flags,
    /// Where the constant was declared, if Lean recorded that.
    pub ranges: Option<Ranges>,
    /// The head constant of the value. For an alias, this is the original.
    pub head: Key,
    /// The constants that this one's meaning depends on, with duplicates.
    pub mentions: Vec<Key>,
    /// The constants in the type and the value. Where they are not needed, only the axioms.
    pub uses: Vec<Key>,
}

/// One module, as the extractor describes it.
#[derive(Clone, Debug, Default)]
pub struct Extracted<'a> {
    /// The module's constants, in no particular order.
    pub constants: Vec<Constant<'a>>,
    /// The module's translations as `(dictionary, source, target)`, oldest first.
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

    /// Reads a 32-bit number.
    pub fn number(&mut self) -> Option<u32> {
        self.bytes().map(u32::from_le_bytes)
    }

    /// Reads the key of a constant.
    pub fn key(&mut self) -> Option<Key> {
        self.bytes().map(Key::from_le_bytes)
    }

    /// Reads a UTF-8 string.
    pub fn text(&mut self) -> Option<&'a str> {
        let len = self.number()? as usize;
        std::str::from_utf8(self.0.split_off(..len)?).ok()
    }

    /// Reads a list whose items have `N` bytes each, without copying it.
    pub fn records<const N: usize>(&mut self) -> Option<&'a [[u8; N]]> {
        let len = (self.number()? as usize).checked_mul(N)?;
        Some(self.0.split_off(..len)?.as_chunks().0)
    }

    /// Takes all the remaining bytes.
    pub fn rest(&mut self) -> &'a [u8] {
        std::mem::take(&mut self.0)
    }

    /// Reads a list, calling `item` for each element.
    pub fn list<T>(&mut self, mut item: impl FnMut(&mut Self) -> Option<T>) -> Option<Vec<T>> {
        let len = self.number()? as usize;
        let mut items = Vec::with_capacity(len.min(self.0.len() / size_of::<Key>()));
        for _ in 0..len {
            items.push(item(self)?);
        }
        Some(items)
    }

    /// Reads a line and a column.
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
            .with(Flags::DEPRECATED, bits & IS_DEPRECATED != 0)
            .with(Flags::SORRY, bits & HAS_SORRY != 0 || name == "sorryAx")
            .with(Flags::AUXILIARY, bits & IS_AUXILIARY != 0)
            .with(Flags::AXIOM, bits & IS_AXIOM != 0);
        let ranges = match bits & HAS_RANGES {
            0 => None,
            _ => Some(Ranges { whole: self.span()?, name: self.span()? }),
        };
        let (head, mentions, uses) = (self.key()?, self.list(Self::key)?, self.list(Self::key)?);
        Some(Constant { key, name, kind, flags, ranges, head, mentions, uses })
    }

    /// Reads the printed form of each declaration of a module.
    pub fn printed(&mut self) -> Option<Vec<(Key, &'a str)>> {
        self.list(|r| Some((r.key()?, r.text()?)))
    }

    /// Reads the constants and translations of a module.
    pub fn extracted(&mut self) -> Option<Extracted<'a>> {
        Some(Extracted {
            constants: self.list(Self::constant)?,
            translations: self.list(|r| Some((r.bytes::<1>()?[0], r.key()?, r.key()?)))?,
        })
    }
}
