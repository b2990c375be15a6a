//! Reads the files of a trained network, from its folder or from the copy built into this program.

use std::borrow::Cow;
use std::io;
use std::path::Path;

use interesting_base::input_file::without_bom;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use xxhash_rust::xxh3::xxh3_64;

/// The maximum size of a model's file, in bytes.
const MAX_FILE_SIZE: u64 = 1 << 30;

/// The content of one of a model's files.
pub fn read_model_file(path: &Path) -> io::Result<Vec<u8>> {
    let metadata = path.metadata()?;
    if !metadata.is_file() || metadata.len() > MAX_FILE_SIZE {
        return Err(io::Error::other("it is no plain file of at most 1 GiB"));
    }
    std::fs::read(path)
}

/// What all folders of one kind of network have in common.
pub struct FolderKind {
    /// The name of the file that has the format, and the hashes of the other files.
    pub manifest: &'static str,
    /// The format that this release reads.
    pub format: u32,
    /// What writes such a folder, for messages.
    pub trainer: &'static str,
    /// The name and the content of each built-in file.
    pub built_in: &'static [(&'static str, &'static [u8])],
}

/// The files of one trained network. Each error is a sentence that names the file.
#[derive(Clone, Copy)]
pub struct ModelFolder<'a> {
    /// The kind of network.
    pub kind: &'a FolderKind,
    /// Where the files are, or `None` for the built-in ones.
    pub path: Option<&'a Path>,
}

/// The part of the manifest that every format has.
#[derive(Deserialize)]
struct Versioned {
    format: u32,
}

/// The value in the JSON file `name`, which has this `content`.
fn parse<T: DeserializeOwned>(name: &str, content: &[u8]) -> Result<T, String> {
    serde_json::from_slice(without_bom(content))
        .map_err(|error| format!("{name} is damaged: {error}."))
}

impl ModelFolder<'_> {
    fn read(self, name: &str) -> Result<Cow<'static, [u8]>, String> {
        let FolderKind { trainer, built_in, .. } = self.kind;
        let Some(folder) = self.path else {
            let file = built_in.iter().find(|file| file.0 == name);
            return file.map(|file| file.1.into()).ok_or(format!("{name} is not built in."));
        };
        let failed = |error| format!("{name}: {error}. Name a folder that {trainer} wrote.");
        Ok(read_model_file(&folder.join(name)).map_err(failed)?.into())
    }

    /// The value in the JSON file `name`.
    pub fn json<T: DeserializeOwned>(self, name: &str) -> Result<T, String> {
        parse(name, &self.read(name)?)
    }

    /// The manifest, if it has the format that this release reads.
    pub fn manifest<T: DeserializeOwned>(self) -> Result<T, String> {
        let &FolderKind { manifest, format: readable, .. } = self.kind;
        let content = self.read(manifest)?;
        match parse(manifest, &content)? {
            Versioned { format } if format == readable => parse(manifest, &content),
            Versioned { format } => Err(format!(
                "it has format {format}, and this release reads format {readable}. Update interesting."
            )),
        }
    }

    /// The content of the file `name`, if it has the `hash` that the manifest gives for it.
    pub fn checked(self, name: &str, hash: &str) -> Result<Cow<'static, [u8]>, String> {
        let manifest = self.kind.manifest;
        Some(self.read(name)?)
            .filter(|bytes| format!("{:016x}", xxh3_64(bytes)) == hash)
            .ok_or(format!("{name} is damaged or another model's: it does not match {manifest}."))
    }
}

/// The [`FolderKind::built_in`] files with these names, from the repository's folder `models`.
#[macro_export]
macro_rules! built_in {
    ($($name:literal),*) => {
        &[$(($name, include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/../../models/", $name)))),*]
    };
}
