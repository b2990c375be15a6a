//! The model of proof lengths, in a process of its own that stays open between commands. So the
//! language server neither holds an inference engine nor crashes with one.

use std::path::Path;
use std::sync::Arc;
use std::time::SystemTime;

use interesting_base::progress::{NoProgress, Progress};
use interesting_predict::error as predict;
use interesting_predict::estimator::{
    Estimate, Estimator, MANIFEST, ModelChoice, ModelInfo, Provider,
};
use interesting_predict::features::Case;
use interesting_project::Project;
use parking_lot::Mutex;

use crate::child::Child;
use crate::error::{Error, Result};
use crate::on_demand::PREDICTOR;

/// The predictor that was last used.
static LAST: Mutex<Option<Arc<Predictor>>> = Mutex::new(None);

/// A running `interesting-predict` with one model open.
pub struct Predictor {
    choice: ModelChoice,
    /// When the trainer had last written the model's folder.
    modified: Option<SystemTime>,
    info: ModelInfo,
    /// `None` once the process has failed.
    process: Mutex<Option<Child>>,
}

/// The next reply of `process`, which is an answer or the message of an error.
fn reply<T: serde::de::DeserializeOwned>(
    process: &mut Child,
    progress: &dyn Progress,
) -> Result<T> {
    process.receive::<std::result::Result<T, String>>(progress)?.map_err(Error::Program)
}

impl Predictor {
    /// The predictor for `choice`. The last one is reused if it works and its model is unchanged.
    pub fn open(
        project: &Project,
        choice: ModelChoice,
        progress: &dyn Progress,
    ) -> Result<Arc<Self>> {
        let modified = |folder: &Path| folder.join(MANIFEST).metadata().ok()?.modified().ok();
        let modified = choice.folder.as_deref().and_then(modified);
        let last = LAST.lock().clone();
        if let Some(last) = last
            && (&last.choice, last.modified) == (&choice, modified)
            && last.process.lock().as_mut().is_some_and(Child::is_running)
        {
            return Ok(last);
        }
        let mut process = Child::start(&PREDICTOR.path(project, progress)?, &[])?;
        process.send(&choice)?;
        let info = reply(&mut process, progress)?;
        let predictor =
            Arc::new(Self { choice, modified, info, process: Mutex::new(Some(process)) });
        *LAST.lock() = Some(Arc::clone(&predictor));
        Ok(predictor)
    }
}

impl Estimator for Predictor {
    fn estimate(
        &self,
        cases: &[&Case],
        progress: &dyn Progress,
    ) -> predict::Result<Vec<Vec<Estimate>>> {
        progress.check_cancelled()?;
        let mut slot = self.process.lock();
        let mut exchange = || {
            let mut process =
                slot.take().ok_or(Error::Program("the predictor has ended. Try again.".into()))?;
            process.send(&cases)?;
            // A reply takes milliseconds. One that was abandoned would answer the next request.
            let estimates = reply(&mut process, &NoProgress)?;
            *slot = Some(process);
            Ok(estimates)
        };
        exchange().map_err(|error: Error| predict::Error::Estimator(error.into()))
    }

    fn provider(&self) -> Provider {
        self.info.provider
    }

    fn warnings(&self) -> &[String] {
        &self.info.warnings
    }
}
