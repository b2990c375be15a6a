//! Derives the cache's version from the source that fills the cache, so that no update reads old
//! facts, and an update to anything else, such as a help text, keeps them.

#[path = "../lean_sources.rs"]
mod lean_sources;

use std::hash::{DefaultHasher, Hash, Hasher};
use std::{fs, io};

fn main() -> io::Result<()> {
    let mut hasher = DefaultHasher::new();
    for folder in ["../base/src", "../scoring/src", "src"] {
        println!("cargo::rerun-if-changed={folder}");
        for entry in walkdir::WalkDir::new(folder).sort_by_file_name() {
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
