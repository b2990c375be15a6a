//! Reads an embedder's two files, from a folder that the user names or from the download cache.

use std::io::Write;
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;
use interesting_base::atomic;
use interesting_base::progress::Progress;
use interesting_inference::model::read_model_file;

use super::download::{self, PinnedFile, sha256, variable};
use crate::error::{Error, Result};

/// The name of the default embedder, which is also its [identity](super::Embedder::identity).
pub const MINILM: &str = "all-MiniLM-L6-v2";

const REPOSITORY: &str = "Xenova/all-MiniLM-L6-v2";
const COMMIT: &str = "751bff37182d3f1213fa05d7196b954e230abad9";

const TOKENIZER: PinnedFile = PinnedFile {
    repository: REPOSITORY,
    commit: COMMIT,
    path: "tokenizer.json",
    bytes: 711_661,
    sha256: "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
};

const NETWORK: PinnedFile = PinnedFile {
    repository: REPOSITORY,
    commit: COMMIT,
    path: "onnx/model.onnx",
    bytes: 90_387_606,
    sha256: "759c3cd2b7fe7e93933ad23c4c9181b7396442a2ed746ec7c1d46192c469c46e",
};

/// The contents of an embedder's files.
pub struct ModelFiles {
    pub tokenizer: Vec<u8>,
    pub network: Vec<u8>,
    /// [`MINILM`] for the default embedder, or else a hash of both files.
    pub identity: String,
}

impl ModelFiles {
    /// Reads `folder`. `model.onnx` may be beside the tokenizer, or under `onnx` as at Hugging
    /// Face.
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
        let is_nested = folder.join(NETWORK.path).exists();
        let network = read(if is_nested { NETWORK.path } else { "model.onnx" })?;
        let hashes = [sha256(&tokenizer), sha256(&network)];
        let identity = if hashes == [TOKENIZER.sha256, NETWORK.sha256] {
            MINILM.into()
        } else {
            format!("onnx-{:.16}", sha256(hashes.concat().as_bytes()))
        };
        Ok(Self { tokenizer, network, identity })
    }

    /// The default embedder. A file that is missing from Hugging Face's cache, or damaged, is
    /// downloaded into it.
    pub fn minilm(warnings: &mut Vec<String>, progress: &dyn Progress) -> Result<Self> {
        let folders = etcetera::choose_base_strategy().map_err(|_| {
            let advice = "Set HOME, or name a copy of the model with `--embedder FOLDER`.";
            Error::Embedder(format!("there is no home folder to keep {MINILM} in. {advice}"))
        })?;
        let cache =
            variable("XDG_CACHE_HOME").map_or(folders.home_dir().join(".cache"), PathBuf::from);
        let home = variable("HF_HOME").map_or(cache.join("huggingface"), PathBuf::from);
        let hub = hf_hub::Cache::new(home.join("hub"));
        let models = variable("HF_HUB_CACHE").map_or(hub.clone(), |p| hf_hub::Cache::new(p.into()));
        let folder = models.model(REPOSITORY.into()).pointer_path(COMMIT);
        let of_first_release = folders.cache_dir().join("interesting").join(MINILM);
        let mut read_or_fetch = |file: &PinnedFile| -> Result<Vec<u8>> {
            let path = folder.join(file.path);
            let sound =
                |path: &Path| read_model_file(path).ok().filter(|b| sha256(b) == file.sha256);
            if let Some(cached) = sound(&path).or_else(|| sound(&of_first_release.join(file.path)))
            {
                return Ok(cached);
            }
            let bytes = download::fetch(file, hub.token(), progress)?;
            if let Err(error) = atomic::replace(&path, |file| file.write_all(&bytes)) {
                warnings.push(format!(
                    "cannot keep {}: {error}. Each run will download it, unless HF_HOME \
                     names a folder that can be written.",
                    path.display()
                ));
            }
            Ok(bytes)
        };
        Ok(Self {
            tokenizer: read_or_fetch(&TOKENIZER)?,
            network: read_or_fetch(&NETWORK)?,
            identity: MINILM.into(),
        })
    }
}
