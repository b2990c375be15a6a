//! The one file format of the cache: flat arrays that are read without copying.
//!
//! A table is 64-bit words: a checksum of the rest, then each array as its length in bytes and its
//! data, padded to a word. The checksum is seeded with the cache's version and the file's name, so
//! a file from another version, or in the wrong place, counts as damaged.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};

use xxhash_rust::xxh3::Xxh3;

use super::columns::{Columns, WORD};
use super::mapping::Mapping;
use crate::error::{Result, internal};

/// The bytes that are read at a time when a file is hashed.
const HASH_BUFFER_SIZE: usize = 1 << 17;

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

    /// Borrows the table's arrays as a `C`. Fails if they have another shape.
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
        let (checksum, len) = Self::read_header(&mut file)?;
        let mut words = vec![0_u64; len / WORD];
        let bytes = bytemuck::cast_slice_mut(&mut words);
        file.read_exact(bytes).ok()?;
        (xxhash_rust::xxh3::xxh3_64_with_seed(bytes, seed) == checksum)
            .then_some(Self::Memory(words))
    }

    /// Maps a large table. The check reads through a buffer, which keeps the pages that no query
    /// touches out of this process.
    pub(super) fn map(mut file: File, seed: u64) -> Option<Self> {
        let (checksum, _) = Self::read_header(&mut file)?;
        let mapping = Mapping::new(file.try_clone().ok()?).ok()?;
        let mut hasher = Xxh3::with_seed(seed);
        hash_stream(&mut hasher, file).ok()?;
        (hasher.digest() == checksum && mapping.is_unchanged()).then_some(Self::Mapped(mapping))
    }

    /// Reads the checksum, and returns it with the number of bytes that follow.
    fn read_header(file: &mut File) -> Option<(u64, usize)> {
        let len = usize::try_from(file.metadata().ok()?.len()).ok()?.checked_sub(WORD)?;
        let mut checksum = [0; WORD];
        file.read_exact(&mut checksum).ok()?;
        len.is_multiple_of(WORD).then_some((u64::from_ne_bytes(checksum), len))
    }
}

/// Feeds the rest of `file` to `hasher`.
pub fn hash_stream(hasher: &mut Xxh3, file: File) -> io::Result<()> {
    let mut reader = BufReader::with_capacity(HASH_BUFFER_SIZE, file);
    while let chunk @ [_, ..] = reader.fill_buf()? {
        hasher.update(chunk);
        let len = chunk.len();
        reader.consume(len);
    }
    Ok(())
}
