//! The files of a model of proof lengths.

use std::borrow::Cow;
use std::path::Path;

use interesting_predict::correction::{Correction, Corrections, LIBRARY_FILE, PROGRAMS_FILE};
use interesting_predict::estimator::MANIFEST;
use interesting_predict::features::FORMAT;
use serde::Deserialize;

use super::folder::{FolderKind, ModelFolder};
use crate::built_in;

static KIND: FolderKind = FolderKind {
    manifest: MANIFEST,
    format: FORMAT,
    trainer: "the trainer",
    built_in: built_in![
        "model.json",
        "model.onnx",
        "tokenizer.json",
        "library.json",
        "programs.json"
    ],
};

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

/// The correction in the file `name` of the folder at `path`, or of the built-in model. There is
/// none if the file is missing, or was fitted to another network than the one with hash `network`.
pub fn read_correction(
    path: Option<&Path>,
    name: &str,
    network: &str,
) -> Result<Option<Correction>, String> {
    if path.is_some_and(|folder| !folder.join(name).exists()) {
        return Ok(None);
    }
    let correction: Correction = ModelFolder { kind: &KIND, path }.json(name)?;
    Ok((correction.network == network).then_some(correction))
}

impl Files {
    /// Reads the model at `path`, or the built-in one, and checks it against its manifest.
    pub fn read(path: Option<&Path>) -> Result<Self, String> {
        let folder = ModelFolder { kind: &KIND, path };
        let Manifest { network, tokenizer, modules } = folder.manifest()?;
        Ok(Self {
            corrections: Corrections {
                library: read_correction(path, LIBRARY_FILE, &network)?,
                programs: read_correction(path, PROGRAMS_FILE, &network)?,
            },
            modules,
            network: folder.checked("model.onnx", &network)?,
            tokenizer: folder.checked("tokenizer.json", &tokenizer)?,
            network_hash: network,
        })
    }
}
