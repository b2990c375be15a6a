//! Remembers what Lake has said of a project's configuration, since asking takes a second or more.

use std::hash::Hash;
use std::path::{Path, PathBuf};
use std::{env, fs};

use interesting_base::cache::Cache;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3;

use crate::error::Result;
use crate::serde_table;

/// The version of the cache, which `build.rs` derives from the code that fills it.
pub const CACHE_VERSION: &str = concat!(env!("CARGO_PKG_VERSION"), "-", env!("SOURCE_HASH"));

/// The files in a package's folder that Lake's answers depend on.
const CONFIGURATION: [&str; 5] = [
    "lakefile.lean",
    "lakefile.toml",
    "lake-manifest.json",
    "lean-toolchain",
    ".lake/package-overrides.json",
];

/// The starts of the names of the environment variables that choose a Lake, or that Lake reads.
const VARIABLES: [&str; 4] = ["PATH", "ELAN", "LAKE", "LEAN"];

/// The cache of the project in `root`. With `None`, it keeps nothing.
pub fn project_cache(root: Option<&Path>) -> Cache {
    Cache::new(root.map(|root| root.join(".lake").join("interesting")), CACHE_VERSION)
}

/// The places that an answer depends on.
#[derive(Serialize, Deserialize)]
pub struct Sources {
    /// The folders of the packages.
    pub packages: Vec<PathBuf>,
    /// The folder of the toolchain.
    pub sysroot: Option<PathBuf>,
}

impl Sources {
    /// A hash that changes with the configuration, the environment or the installed toolchains.
    fn state(&self) -> u64 {
        let mut hasher = Xxh3::new();
        for package in &self.packages {
            CONFIGURATION
                .iter()
                .for_each(|name| fs::read(package.join(name)).ok().hash(&mut hasher));
        }
        // Under elan, the last two change when `stable` moves on, and with an override.
        let toolchain = ["bin", "lib/lean/Init.olean", "..", "../../settings.toml"];
        for path in self.sysroot.iter().flat_map(|sysroot| toolchain.map(|p| sysroot.join(p))) {
            fs::metadata(path).and_then(|metadata| metadata.modified()).ok().hash(&mut hasher);
        }
        let mut variables = Vec::from_iter(env::vars_os().filter(|(name, _)| {
            let name = name.to_string_lossy().to_uppercase();
            VARIABLES.iter().any(|start| name.starts_with(start))
        }));
        variables.sort_unstable();
        variables.hash(&mut hasher);
        hasher.digest()
    }
}

/// The answer to `question` about the project in `root`: from `cache` if nothing that it depends on
/// has changed, or else from `ask`, which also says what it depends on.
pub fn remembered<T: Serialize + DeserializeOwned>(
    cache: &Cache,
    root: &Path,
    question: &str,
    ask: impl FnOnce() -> Result<(T, Sources)>,
) -> Result<T> {
    let (name, own) =
        (format!("lake-{question}"), Sources { packages: vec![root.into()], sysroot: None });
    // The project's own state is taken first, so that an edit while Lake runs is noticed.
    let before = (root.to_owned(), own.state());
    let stored: Option<((PathBuf, u64), Sources, u64, T)> = serde_table::read(cache, &name);
    if let Some((project, sources, state, answer)) = stored
        && project == before
        && sources.state() == state
    {
        return Ok(answer);
    }
    let (answer, sources) = ask()?;
    serde_table::write(cache, &name, &(before, &sources, sources.state(), &answer));
    Ok(answer)
}
