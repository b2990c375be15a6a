//! A file of the cache, mapped into memory.
#![allow(unsafe_code, reason = "mapping a file is unsafe")]

use std::fs::File;
use std::io;
use std::time::SystemTime;

use memmap2::Mmap;

/// A mapped file, with its size and modification time at the moment of mapping.
pub struct Mapping {
    map: Mmap,
    file: File,
    state: (u64, SystemTime),
}

fn state(file: &File) -> io::Result<(u64, SystemTime)> {
    let metadata = file.metadata()?;
    Ok((metadata.len(), metadata.modified()?))
}

impl Mapping {
    /// Maps all of `file`.
    pub fn new(file: File) -> io::Result<Self> {
        let state = state(&file)?;
        // SAFETY: the cache replaces files by renaming, and never writes into one. Against other
        // programs that do, whoever keeps a mapping asks `is_unchanged` before each use.
        Ok(Self { map: unsafe { Mmap::map(&file)? }, file, state })
    }

    /// The file's content.
    pub fn bytes(&self) -> &[u8] {
        &self.map
    }

    /// Whether nothing was written into the file since it was mapped. Replacing or deleting it is
    /// no change.
    pub fn is_unchanged(&self) -> bool {
        state(&self.file).is_ok_and(|state| state == self.state)
    }
}
