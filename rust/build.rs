//! Derives the cache's version from the source that fills it, so that no update can read old facts,
//! and lists the Lean source that is compiled into the core.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn files(roots: &[&str]) -> io::Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for root in roots {
        println!("cargo::rerun-if-changed={root}");
        for entry in walkdir::WalkDir::new(root).sort_by_file_name() {
            files.extend(Some(entry?.into_path()).filter(|path| path.is_file()));
        }
    }
    Ok(files)
}

fn main() -> io::Result<()> {
    let mut hasher = DefaultHasher::new();
    for file in files(&["rust/src", "lean/Interesting/Extract"])? {
        fs::read(file)?.hash(&mut hasher);
    }
    println!("cargo::rustc-env=SOURCE_HASH={:016x}", hasher.finish());

    let mut sources = Vec::new();
    for file in files(&[
        "lean/Interesting/Extract",
        "lean/Interesting/Extractor.lean",
        "lean/Interesting/Suggest",
        "lean/Interesting/Searcher.lean",
    ])? {
        sources.push((file.iter().skip(1).collect::<PathBuf>(), fs::read_to_string(file)?));
    }
    let out = env::var("OUT_DIR").map_err(io::Error::other)?;
    fs::write(Path::new(&out).join("sources.rs"), format!("{sources:?}"))?;

    if env::var("CARGO_CFG_TARGET_OS").is_ok_and(|os| os == "macos") {
        println!("cargo::rustc-link-arg-cdylib=-Wl,-install_name,@rpath/libinteresting_core.dylib");
    }
    Ok(())
}
