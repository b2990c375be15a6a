//! What the calls share. Each part is loaded when it is first needed.

use std::sync::{Arc, Weak};

use interesting_engine::Snapshot;
use interesting_inference::model::Model;
use interesting_llm::embed::Embedder;
use interesting_predict::estimator::Provider;
use interesting_project::Project;
use interesting_research::ground::Index;
use parking_lot::Mutex;

use crate::call::Call;
use crate::error::Result;
use crate::places::{Places, ServerOptions};

/// What `find_theorems` has loaded.
#[derive(Default)]
pub struct Retrieval {
    /// The sentence embedder.
    pub embedder: Option<Embedder>,
    /// The index of the modules that were searched last.
    pub index: Option<(Weak<Snapshot>, Index)>,
}

/// The state of a server.
pub struct Resources {
    /// The project.
    pub places: Places,
    /// What `find_theorems` has loaded.
    pub retrieval: Mutex<Retrieval>,
    model: Mutex<Option<Arc<Model>>>,
}

impl Resources {
    /// The state before the first call.
    pub fn new(options: ServerOptions) -> Self {
        Self { places: Places::new(options), retrieval: Mutex::default(), model: Mutex::default() }
    }

    /// The built-in model of proof lengths, with the calibration that `project` had on first use.
    pub fn model(&self, project: &Project, call: &Call) -> Result<Arc<Model>> {
        Ok(Arc::clone(match &mut *call.lock(&self.model)? {
            Some(model) => model,
            empty => {
                let model = Model::open(None, Provider::Auto)?;
                empty.insert(Arc::new(model.calibrated_on(project)))
            }
        }))
    }
}
