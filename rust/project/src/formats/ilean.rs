//! Reads the citations in an `.ilean` file.

use std::borrow::Cow;
use std::path::Path;

use interesting_base::error::at_path;
use interesting_scoring::facts::text_key;
use interesting_scoring::facts::wire::Citation;
use interesting_scoring::source::Position;
use rustc_hash::FxHashMap;
use serde::Deserialize;
use serde::de::IgnoredAny;

use crate::error::{Error, Result};

/// The version of `.ilean` files that can be read.
pub const VERSION: u32 = 5;

#[derive(Deserialize)]
struct Versioned {
    version: u32,
}

#[derive(Deserialize)]
struct Ilean {
    version: u32,
    /// Each key is JSON again.
    references: FxHashMap<String, Reference>,
}

#[derive(Deserialize)]
struct Reference {
    usages: Vec<Usage>,
}

/// A range, and often the enclosing declaration. Positions serve better: they tell a proof from an
/// attribute, and put a `where` helper's citations inside the theorem that holds it.
#[derive(Deserialize)]
struct Usage(u32, u32, IgnoredAny, IgnoredAny, #[serde(default)] IgnoredAny);

#[derive(Deserialize)]
struct Identifier<'a> {
    #[serde(rename = "c", borrow)]
    constant: Option<Name<'a>>,
}

#[derive(Deserialize)]
struct Name<'a> {
    #[serde(rename = "n", borrow)]
    name: Cow<'a, str>,
}

/// Every use of a constant that the file at `path` records.
pub fn read(path: &Path) -> Result<Vec<Citation>> {
    citations(path, &std::fs::read_to_string(path).map_err(at_path(path))?)
}

/// Every use of a constant that `json`, the content of the file at `path`, records.
pub fn citations(path: &Path, json: &str) -> Result<Vec<Citation>> {
    let damaged =
        |e: serde_json::Error| Error::Damaged { path: path.into(), reason: e.to_string() };
    let ilean = match serde_json::from_str::<Ilean>(json) {
        Ok(ilean) if ilean.version == VERSION => ilean,
        parsed => {
            let found = serde_json::from_str::<Versioned>(json).map_err(damaged)?.version;
            return Err(match parsed {
                Err(error) if found == VERSION => damaged(error),
                _ => Error::IleanVersion { path: path.into(), found, known: VERSION },
            });
        }
    };
    let mut citations = Vec::new();
    for (identifier, Reference { usages }) in &ilean.references {
        let identifier: Identifier = serde_json::from_str(identifier).map_err(damaged)?;
        if let Some(Name { name }) = identifier.constant {
            let key = text_key(&*name);
            citations.extend(usages.iter().map(|u| (Position { line: u.0, column: u.1 }, key)));
        }
    }
    Ok(citations)
}
