//! Reads a model's files, from its folder or from the copy built into this program.

use std::borrow::Cow;
use std::io;
use std::path::Path;

use interesting_base::input_file::without_bom;
use interesting_predict::correction::{Correction, Corrections, LIBRARY_FILE, PROGRAMS_FILE};
use interesting_predict::estimator::MANIFEST;
use interesting_predict::features::FORMAT;
use serde::Deserialize;
use xxhash_rust::xxh3::xxh3_64;

/// The maximum size of a model's file, in bytes.
const MAX_FILE_SIZE: u64 = 1 << 30;

macro_rules! built_in {
    ($($name:literal),*) => {
        [$(($name, include_bytes!(concat!("../../../../models/", $name)).as_slice())),*]
    };
}

const BUILT_IN: [(&str, &[u8]); 5] =
    built_in!["model.json", "model.onnx", "tokenizer.json", "library.json", "programs.json"];

/// The part of the manifest that every format has.
#[derive(Deserialize)]
struct Versioned {
    format: u32,
}

/// The hashes of the network and the tokenizer, which show that the two belong together, and
/// the modules that the trainer was given.
#[derive(Deserialize)]
struct Manifest {
    network: String,
    tokenizer: String,
    #[serde(default)]
    modules: Vec<String>,
}

/// The content of a model's files.
pub struct Files {
    pub network_hash: String,
    pub modules: Vec<String>,
    pub corrections: Corrections,
    pub network: Cow<'static, [u8]>,
    pub tokenizer: Cow<'static, [u8]>,
}

/// The content of one of a model's files.
pub fn read_model_file(path: &Path) -> io::Result<Vec<u8>> {
    let metadata = path.metadata()?;
    if !metadata.is_file() || metadata.len() > MAX_FILE_SIZE {
        return Err(io::Error::other("it is no plain file of at most 1 GiB"));
    }
    std::fs::read(path)
}

fn read(folder: Option<&Path>, name: &str) -> Result<Cow<'static, [u8]>, String> {
    let Some(path) = folder.map(|folder| folder.join(name)) else {
        return Ok(BUILT_IN
            .iter()
            .find(|file| file.0 == name)
            .map_or(&[][..], |file| file.1)
            .into());
    };
    let failed = |error| format!("{name}: {error}. Name a folder that the trainer wrote.");
    Ok(read_model_file(&path).map_err(failed)?.into())
}

/// The correction in the file `name` of `folder`, or of the built-in model. There is none if the
/// file is missing, or was fitted to another network than the one with the hash `network`.
pub fn read_correction(
    folder: Option<&Path>,
    name: &str,
    network: &str,
) -> Result<Option<Correction>, String> {
    if folder.is_some_and(|folder| !folder.join(name).exists()) {
        return Ok(None);
    }
    let correction: Correction = serde_json::from_slice(without_bom(&read(folder, name)?))
        .map_err(|error| format!("{name} is damaged: {error}."))?;
    Ok((correction.network == network).then_some(correction))
}

impl Files {
    /// Reads the model in `folder`, or the built-in one, and checks it against its manifest.
    pub fn read(folder: Option<&Path>) -> Result<Self, String> {
        let manifest = read(folder, MANIFEST)?;
        let manifest = without_bom(&manifest);
        let damaged = |error| format!("{MANIFEST} is damaged: {error}.");
        let Versioned { format } = serde_json::from_slice(manifest).map_err(damaged)?;
        if format != FORMAT {
            return Err(format!(
                "it has format {format}, and this release reads format {FORMAT}. Update interesting."
            ));
        }
        let Manifest { network, tokenizer, modules } =
            serde_json::from_slice(manifest).map_err(damaged)?;
        let checked = |name, hash: String| {
            Some(read(folder, name)?)
                .filter(|bytes| format!("{:016x}", xxh3_64(bytes)) == hash)
                .ok_or(format!(
                    "{name} is damaged or another model's: it does not match {MANIFEST}."
                ))
        };
        Ok(Self {
            corrections: Corrections {
                library: read_correction(folder, LIBRARY_FILE, &network)?,
                programs: read_correction(folder, PROGRAMS_FILE, &network)?,
            },
            network_hash: network.clone(),
            modules,
            network: checked("model.onnx", network)?,
            tokenizer: checked("tokenizer.json", tokenizer)?,
        })
    }
}
