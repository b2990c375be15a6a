//! Reads a `.trace` file, Lake's record of what a module was built from.
//!
//! The layout and the hash are private to Lake. So a trace can only make a module look stale, and
//! then Lake itself is asked.

use std::path::{Path, PathBuf};

use serde_json::Value;

/// Lake's `Hash.nil`.
const EMPTY: u64 = 1723;

/// Lake's `Hash.mix`.
fn mix(hash: u64, more: u64) -> u64 {
    const M: u64 = 0xc6a4_a793_5bd1_e995;
    let k = more.wrapping_mul(M);
    (hash ^ k ^ (k >> 47) ^ M).wrapping_mul(M)
}

/// Lake's hash of a source with plain line feeds.
pub fn source_hash(text: &str) -> u64 {
    mix(EMPTY, murmur2::murmur64a(text.as_bytes(), 11))
}

/// The hashes that tie a module's build to the builds of its imports.
#[derive(Default)]
pub struct Interface {
    /// The hashes that an importer records for this module: under `import`, `meta import` and `import all`.
    pub provides: Vec<u64>,
    /// The hash that this module recorded for each import, by name.
    pub requires: Vec<(String, u64)>,
}

/// What this crate reads from a `.trace` file.
#[derive(Default)]
pub struct Trace {
    /// The path of the source that was built, and its hash.
    pub source: Option<(PathBuf, u64)>,
    pub interface: Interface,
    /// Whether Lake has taken the module from its artifact cache, and not built it.
    pub is_from_cache: bool,
}

fn hash(value: &Value) -> Option<u64> {
    u64::from_str_radix(value.as_str()?.get(..16)?, 16).ok()
}

/// The pairs of a caption and a hash, or further pairs.
fn inputs(value: &Value) -> impl Iterator<Item = (&str, &Value)> {
    value.as_array().into_iter().flatten().filter_map(|pair| Some((pair[0].as_str()?, &pair[1])))
}

impl Trace {
    /// Reads the file at `path`. A missing file, or one of an unknown form, gives an empty trace.
    pub fn read(path: &Path) -> Self {
        let json = std::fs::read(path).ok().and_then(|bytes| serde_json::from_slice(&bytes).ok());
        let json: Value = json.unwrap_or_default();
        let source = inputs(&json["inputs"])
            .find(|(caption, _)| caption.ends_with(".lean"))
            .and_then(|(caption, value)| Some((caption.into(), hash(value)?)));

        let under = |value, name| inputs(value).filter(move |p| p.0 == name).map(|p| p.1);
        let imports = under(&json["inputs"], "deps").flat_map(|deps| under(deps, "imports"));
        let expectation = |(caption, value): (&str, &Value)| {
            let (module, facet) = caption.rsplit_once(':')?;
            facet.starts_with("import").then_some((module.to_owned(), hash(value)?))
        };
        let requires = imports.flat_map(inputs).filter_map(expectation).collect();

        let outputs = &json["outputs"];
        let parts: Vec<_> =
            outputs["o"].as_array().into_iter().flatten().filter_map(hash).collect();
        let code = || [&outputs["rs"], &outputs["r"]].into_iter().filter_map(hash);
        let provides = parts.first().map_or(Vec::new(), |&public| {
            let (public, all) = (mix(EMPTY, public), parts.iter().copied().fold(EMPTY, mix));
            vec![public, code().fold(public, mix), code().fold(all, mix)]
        });
        Self {
            source,
            interface: Interface { provides, requires },
            is_from_cache: json["synthetic"] == true,
        }
    }
}
