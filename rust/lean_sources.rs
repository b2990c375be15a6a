//! For the build scripts: the Lean files of this package that some of its modules import.

use std::collections::BTreeMap;
use std::path::Path;
use std::{fs, io};

/// The text of each of `roots` and of all that they import from this package, by its path in the
/// folder `lean`. Cargo is told to run the script again when one of them changes.
pub fn imported_by(lean: &Path, roots: &[&str]) -> io::Result<BTreeMap<String, String>> {
    let mut sources = BTreeMap::new();
    let mut modules = Vec::from_iter(roots.iter().map(|&root| root.to_owned()));
    while let Some(module) = modules.pop() {
        let path = format!("{}.lean", module.replace('.', "/"));
        if sources.contains_key(&path) {
            continue;
        }
        println!("cargo::rerun-if-changed={}", lean.join(&path).display());
        let text = fs::read_to_string(lean.join(&path))?;
        let header = text.lines().take_while(|line| !line.starts_with("/-"));
        let words = header.flat_map(str::split_whitespace);
        modules.extend(words.filter(|word| word.starts_with("Interesting.")).map(String::from));
        sources.insert(path, text);
    }
    Ok(sources)
}
