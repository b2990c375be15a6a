//! Keeps a model open between requests.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use parking_lot::Mutex;

use super::files;
use super::inference::Model;
use crate::error::Result;
use crate::onnx::Provider;

/// What a model was opened from.
#[derive(PartialEq)]
struct Key {
    folder: Option<PathBuf>,
    provider: Provider,
    modified: Option<SystemTime>,
}

/// The model that was last used.
#[derive(Default)]
pub struct ModelCache(Mutex<Option<(Key, Arc<Model>)>>);

impl ModelCache {
    /// Calls [`Model::open`], unless the last model has the same folder, provider and modification
    /// time.
    pub fn open(&self, folder: Option<&Path>, provider: Provider) -> Result<Arc<Model>> {
        let modified = folder.and_then(files::modified);
        let key = Key { folder: folder.map(Path::to_owned), provider, modified };
        let mut last = self.0.lock();
        if let Some((_, model)) = last.as_ref().filter(|(last_key, _)| *last_key == key) {
            return Ok(Arc::clone(model));
        }
        let model = Arc::new(Model::open(folder, provider)?);
        *last = Some((key, Arc::clone(&model)));
        Ok(model)
    }
}
