//! Derives the cache's version from the source that fills the cache, so that no update reads old
//! facts, and an update to anything else, such as a help text, keeps them.

#[path = "../lean_sources.rs"]
mod lean_sources;

use std::hash::{DefaultHasher, Hash, Hasher};
use std::{fs, io};

/// The files and folders in the hashed crates that hold only messages, or put nothing into the cache.
const UNRELATED: [&str; 4] = ["error.rs", "text.rs", "review", "git.rs"];

fn main() -> io::Result<()> {
    let mut hasher = DefaultHasher::new();
    for folder in ["../base/src", "../scoring/src", "src"] {
        println!("cargo::rerun-if-changed={folder}");
        let entries = walkdir::WalkDir::new(folder).sort_by_file_name().into_iter();
        for entry in entries.filter_entry(|e| !UNRELATED.iter().any(|name| e.file_name() == *name))
        {
            let entry = entry?;
            if entry.file_type().is_file() {
                fs::read(entry.path())?.hash(&mut hasher);
            }
        }
    }
    lean_sources::imported_by("../../lean".as_ref(), &["Interesting.Extractor"])?.hash(&mut hasher);
    println!("cargo::rustc-env=SOURCE_HASH={:016x}", hasher.finish());
    Ok(())
}
