//! Reads Lake's record of what a module was built from. All that is assumed of it is here.
//!
//! The layout is Lake's own affair, so a trace only ever raises a doubt, which Lake then settles.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::Value;

/// Lake's hash of nothing.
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

/// How a module's build fits those of its imports.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Interface {
    /// What an importer records of it: under `import`, `meta import` and `import all`.
    pub offers: Vec<u64>,
    /// What it recorded of each import, by name.
    pub expects: Vec<(String, u64)>,
}

/// As much as a trace file tells.
#[derive(Default)]
pub struct Trace {
    /// The source, and its hash.
    pub source: Option<(PathBuf, u64)>,
    pub interface: Interface,
}

fn hash(value: &Value) -> Option<u64> {
    u64::from_str_radix(value.as_str()?.get(..16)?, 16).ok()
}

/// The pairs of a caption and a hash, or further pairs.
fn inputs(value: &Value) -> impl Iterator<Item = (&str, &Value)> {
    value.as_array().into_iter().flatten().filter_map(|pair| Some((pair[0].as_str()?, &pair[1])))
}

impl Trace {
    /// Reads the file at `path`. One that is missing or of an unknown form tells nothing.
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
        let expects = imports.flat_map(inputs).filter_map(expectation).collect();

        let outputs = &json["outputs"];
        let parts: Vec<_> =
            outputs["o"].as_array().into_iter().flatten().filter_map(hash).collect();
        let code = || [&outputs["rs"], &outputs["r"]].into_iter().filter_map(hash);
        let offers = parts.first().map_or(Vec::new(), |&public| {
            let (public, all) = (mix(EMPTY, public), parts.iter().copied().fold(EMPTY, mix));
            vec![public, code().fold(public, mix), code().fold(all, mix)]
        });
        Self { source, interface: Interface { offers, expects } }
    }
}
