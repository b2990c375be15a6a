//! Reads the header of an `.olean` file.

use std::fs::File;
use std::io::Read;
use std::path::Path;

/// Where the header holds the commit of Lean, padded with zero bytes.
const COMMIT: std::ops::Range<usize> = 40..80;

/// The commit of the Lean that wrote the file `olean`.
pub fn lean_commit(olean: &Path) -> Option<String> {
    let mut header = [0; COMMIT.end];
    File::open(olean).and_then(|mut file| file.read_exact(&mut header)).ok()?;
    Some(str::from_utf8(&header[COMMIT]).ok()?.trim_end_matches('\0').into())
}
