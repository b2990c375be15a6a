//! Embeds the source of the Lean programs, which the stand-alone program builds with a project's Lean.
//! Only this small crate holds them, so an edit to the Lean code recompiles nothing else.

#[path = "../lean_sources.rs"]
mod lean_sources;

use std::path::Path;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    let programs = ["Interesting.Extractor", "Interesting.Searcher"];
    let sources = Vec::from_iter(lean_sources::imported_by("lean".as_ref(), &programs)?);
    let out = env::var("OUT_DIR").map_err(io::Error::other)?;
    fs::write(Path::new(&out).join("lean_sources.rs"), format!("{sources:?}"))?;

    if env::var("CARGO_CFG_TARGET_OS").is_ok_and(|os| os == "macos") {
        println!("cargo::rustc-link-arg-cdylib=-Wl,-install_name,@rpath/libinteresting_core.dylib");
    }
    Ok(())
}
