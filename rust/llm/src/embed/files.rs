//! An embedder's two files: from a folder that the user names, or from the cache, fetched once.

use std::io::Write;
use std::path::Path;

use etcetera::BaseStrategy;
use interesting_base::atomic;
use interesting_base::progress::Progress;
use interesting_inference::model::read_model_file;

use super::download::{self, Pinned, sha256};
use crate::error::{Error, Result};

/// The default model's name and identity.
pub const MINILM: &str = "all-MiniLM-L6-v2";

const REPOSITORY: &str = "Xenova/all-MiniLM-L6-v2";

const TOKENIZER: Pinned = Pinned {
    path: "tokenizer.json",
    bytes: 711_661,
    sha256: "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
};

const NETWORK: Pinned = Pinned {
    path: "onnx/model.onnx",
    bytes: 90_387_606,
    sha256: "759c3cd2b7fe7e93933ad23c4c9181b7396442a2ed746ec7c1d46192c469c46e",
};

pub struct Files {
    pub tokenizer: Vec<u8>,
    pub network: Vec<u8>,
    pub identity: String,
}

impl Files {
    /// The network may lie beside the tokenizer, or under `onnx` as it does at Hugging Face.
    pub fn read(folder: &Path) -> Result<Self> {
        let read = |name| {
            read_model_file(&folder.join(name)).map_err(|error| {
                interesting_inference::error::Error::Model {
                    folder: folder.display().to_string(),
                    reason: format!(
                        "{name}: {error}. Name a folder with tokenizer.json, and model.onnx or {}.",
                        NETWORK.path
                    ),
                }
            })
        };
        let tokenizer = read(TOKENIZER.path)?;
        let nested = folder.join(NETWORK.path).exists();
        let network = read(if nested { NETWORK.path } else { "model.onnx" })?;
        let hashes = [sha256(&tokenizer), sha256(&network)];
        let identity = if hashes == [TOKENIZER.sha256, NETWORK.sha256] {
            MINILM.into()
        } else {
            format!("onnx-{:.16}", sha256(hashes.concat().as_bytes()))
        };
        Ok(Self { tokenizer, network, identity })
    }

    /// A file in the cache that is missing or damaged is fetched anew.
    pub fn minilm(warnings: &mut Vec<String>, progress: &dyn Progress) -> Result<Self> {
        let places = etcetera::choose_base_strategy().map_err(|_| {
            let advice = "Set HOME, or name a copy of the model with `--embedder FOLDER`.";
            Error::Embedder(format!("there is no home folder to keep {MINILM} in. {advice}"))
        })?;
        let folder = places.cache_dir().join("interesting").join(MINILM);
        let mut get = |file: &Pinned| -> Result<Vec<u8>> {
            let path = folder.join(file.path);
            if let Some(kept) =
                read_model_file(&path).ok().filter(|kept| sha256(kept) == file.sha256)
            {
                return Ok(kept);
            }
            let bytes = download::fetch(REPOSITORY, file, progress)?;
            if let Err(error) = atomic::replace(&path, |file| file.write_all(&bytes)) {
                warnings.push(format!(
                    "cannot keep {}: {error}. Each run will download it, unless XDG_CACHE_HOME \
                     names a folder that can be written.",
                    path.display()
                ));
            }
            Ok(bytes)
        };
        Ok(Self { tokenizer: get(&TOKENIZER)?, network: get(&NETWORK)?, identity: MINILM.into() })
    }
}
