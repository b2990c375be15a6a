//! The one file format of the cache: flat arrays that are used where they lie.
//!
//! A table is 64-bit words: a checksum of the rest, then each array as its length in bytes and its
//! data, padded to a word. The checksum is seeded with the tool's version and the file's name, so a
//! file from another version, or in the wrong place, is simply a damaged one.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};

use bytemuck::Pod;
use xxhash_rust::xxh3::Xxh3;

use super::mapping::Mapping;
use crate::error::Result;
use crate::error::internal;
use crate::ragged::Ragged;

const WORD: usize = size_of::<u64>();

/// Something made of flat arrays. [`columns!`] implements it for a struct.
pub trait Columns<'a>: Sized {
    /// Appends the arrays to `words`.
    fn write(&self, words: &mut Vec<u64>);

    /// Borrows the arrays from the start of `words`, and moves past them.
    fn read(words: &mut &'a [u64]) -> Option<Self>;
}

impl<'a, T: Pod> Columns<'a> for Cow<'a, [T]> {
    fn write(&self, words: &mut Vec<u64>) {
        let bytes: &[u8] = bytemuck::cast_slice(self);
        words.push(bytes.len() as u64);
        let start = words.len();
        words.resize(start + bytes.len().div_ceil(WORD), 0);
        bytemuck::cast_slice_mut(&mut words[start..])[..bytes.len()].copy_from_slice(bytes);
    }

    fn read(words: &mut &'a [u64]) -> Option<Self> {
        let len = usize::try_from(*words.split_off_first()?).ok()?;
        let bytes: &[u8] = bytemuck::cast_slice(words.split_off(..len.div_ceil(WORD))?);
        bytemuck::try_cast_slice(&bytes[..len]).ok().map(Cow::Borrowed)
    }
}

impl<'a, T: Pod> Columns<'a> for Ragged<'a, T> {
    fn write(&self, words: &mut Vec<u64>) {
        self.ends.write(words);
        self.items.write(words);
    }

    fn read(words: &mut &'a [u64]) -> Option<Self> {
        let ragged = Self { ends: Columns::read(words)?, items: Columns::read(words)? };
        let end = ragged.ends.last().map_or(0, |&end| end as usize);
        (end == ragged.items.len()).then_some(ragged)
    }
}

/// Declares a struct whose fields are all [`Columns`], and makes it one too.
#[macro_export]
macro_rules! columns {
    ($(#[$doc:meta])* $vis:vis struct $name:ident<'a> {
        $($(#[$field_doc:meta])* $field_vis:vis $field:ident: $type:ty,)*
    }) => {
        $(#[$doc])*
        #[derive(Clone, Default)]
        $vis struct $name<'a> { $($(#[$field_doc])* $field_vis $field: $type,)* }

        impl<'a> $crate::cache::Columns<'a> for $name<'a> {
            fn write(&self, words: &mut Vec<u64>) {
                $($crate::cache::Columns::write(&self.$field, words);)*
            }

            fn read(words: &mut &'a [u64]) -> Option<Self> {
                Some(Self { $($field: $crate::cache::Columns::read(words)?,)* })
            }
        }
    };
}

/// The words of a table, without the checksum.
pub enum Table {
    /// Built or read by this process.
    Memory(Vec<u64>),
    /// Shared with every process that uses the file.
    Mapped(Mapping),
}

impl Table {
    /// Copies `columns` into a table.
    pub fn of<'a>(columns: &impl Columns<'a>) -> Self {
        let mut words = Vec::new();
        columns.write(&mut words);
        Self::Memory(words)
    }

    /// The arrays, borrowed.
    pub fn view<'a, C: Columns<'a>>(&'a self) -> Result<C> {
        let mut words = self.words();
        C::read(&mut words)
            .filter(|_| words.is_empty())
            .ok_or_else(|| internal("a table has the wrong shape"))
    }

    /// Whether the words are still the ones that were checked.
    pub fn is_intact(&self) -> bool {
        match self {
            Self::Memory(_) => true,
            Self::Mapped(mapping) => mapping.is_unchanged(),
        }
    }

    fn words(&self) -> &[u64] {
        match self {
            Self::Memory(words) => words,
            Self::Mapped(mapping) => &bytemuck::cast_slice(mapping.bytes())[1..],
        }
    }

    pub(super) fn write(&self, mut out: impl Write, seed: u64) -> io::Result<()> {
        let bytes = bytemuck::cast_slice(self.words());
        out.write_all(&xxhash_rust::xxh3::xxh3_64_with_seed(bytes, seed).to_ne_bytes())?;
        out.write_all(bytes)
    }

    /// Reads a small table, which costs less than mapping it.
    pub(super) fn read(mut file: File, seed: u64) -> Option<Self> {
        let (checksum, len) = Self::open(&mut file)?;
        let mut words = vec![0_u64; len / WORD];
        let bytes = bytemuck::cast_slice_mut(&mut words);
        file.read_exact(bytes).ok()?;
        (xxhash_rust::xxh3::xxh3_64_with_seed(bytes, seed) == checksum)
            .then_some(Self::Memory(words))
    }

    /// Maps a large table. The check reads through a buffer, which keeps the pages that no query
    /// touches out of this process.
    pub(super) fn map(mut file: File, seed: u64) -> Option<Self> {
        let (checksum, _) = Self::open(&mut file)?;
        let mapping = Mapping::new(file.try_clone().ok()?).ok()?;
        let mut hasher = Xxh3::with_seed(seed);
        hash_stream(&mut hasher, file).ok()?;
        (hasher.digest() == checksum && mapping.is_unchanged()).then_some(Self::Mapped(mapping))
    }

    /// The checksum, and how many bytes follow it.
    fn open(file: &mut File) -> Option<(u64, usize)> {
        let len = usize::try_from(file.metadata().ok()?.len()).ok()?.checked_sub(WORD)?;
        let mut checksum = [0; WORD];
        file.read_exact(&mut checksum).ok()?;
        len.is_multiple_of(WORD).then_some((u64::from_ne_bytes(checksum), len))
    }
}

/// Feeds the rest of `file` to `hasher`.
pub fn hash_stream(hasher: &mut Xxh3, file: File) -> io::Result<()> {
    let mut reader = BufReader::with_capacity(1 << 17, file);
    while let chunk @ [_, ..] = reader.fill_buf()? {
        hasher.update(chunk);
        let len = chunk.len();
        reader.consume(len);
    }
    Ok(())
}
