//! The model of proof lengths, in a process of its own that stays open between commands. So the
//! language server neither holds an inference engine nor crashes with one.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use interesting_base::progress::Progress;
use interesting_predict::correction::calibration_folder;
use interesting_predict::error as predict;
use interesting_predict::estimator::{
    Estimate, Estimator, MANIFEST, ModelChoice, ModelInfo, Provider, protocol_version,
};
use interesting_predict::features::Case;
use interesting_project::Project;
use parking_lot::Mutex;
use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::child::Child;
use crate::error::{Error, Result};
use crate::on_demand::PREDICTOR;
use crate::wait::lock;

/// The predictor that was last used.
static LAST: Mutex<Option<Arc<Predictor>>> = Mutex::new(None);

/// The options of a command that choose the model.
#[derive(Deserialize)]
pub struct ModelOptions {
    /// The model's folder, relative to the project's, or empty for the built-in model.
    model: String,
    provider: Provider,
}

impl ModelOptions {
    /// The predictor for these options in `project`.
    pub fn open(&self, project: &Project, progress: &dyn Progress) -> Result<Arc<Predictor>> {
        let root = project.workspace.root.as_deref().unwrap_or(Path::new(""));
        let folder = (!self.model.is_empty()).then(|| root.join(&self.model));
        let (provider, calibrations) = (self.provider, calibration_folder(project));
        Predictor::open(project, ModelChoice { folder, provider, calibrations }, progress)
    }
}

/// One model, and the `interesting-predict` that has it open.
pub struct Predictor {
    program: PathBuf,
    choice: ModelChoice,
    /// When the trainer had last written the model's folder, and `calibrate` its own.
    modified: [Option<SystemTime>; 2],
    info: ModelInfo,
    /// `None` after a request that failed or was cancelled. The next one starts a new process.
    process: Mutex<Option<Child>>,
}

/// The next reply of `process`, which is an answer or the message of an error.
fn reply<T: DeserializeOwned>(process: &mut Child, progress: &dyn Progress) -> Result<T> {
    process.receive::<std::result::Result<T, String>>(progress)?.map_err(Error::Program)
}

/// Starts `program`, and has it open the model `choice`.
fn start(
    program: &Path,
    choice: &ModelChoice,
    progress: &dyn Progress,
) -> Result<(Child, ModelInfo)> {
    let mut process = Child::start(program, &[])?;
    if process.receive::<u64>(progress)? != protocol_version() {
        return Err(Error::OtherPredictor);
    }
    process.send(choice)?;
    let info = reply(&mut process, progress)?;
    Ok((process, info))
}

impl Predictor {
    /// The predictor for `choice`. The last one is reused if its model is unchanged.
    fn open(project: &Project, choice: ModelChoice, progress: &dyn Progress) -> Result<Arc<Self>> {
        let manifest = choice.folder.as_ref().map(|folder| folder.join(MANIFEST));
        let modified = [&manifest, &choice.calibrations]
            .map(|path| path.as_ref()?.metadata().ok()?.modified().ok());
        let last = LAST.lock().clone();
        if let Some(last) = last.filter(|last| (&last.choice, last.modified) == (&choice, modified))
        {
            return Ok(last);
        }
        let program = PREDICTOR.path(project, progress)?;
        let (process, info) = start(&program, &choice, progress)?;
        let process = Mutex::new(Some(process));
        let predictor = Arc::new(Self { program, choice, modified, info, process });
        *LAST.lock() = Some(Arc::clone(&predictor));
        Ok(predictor)
    }

    fn exchange(&self, cases: &[&Case], progress: &dyn Progress) -> Result<Vec<Vec<Estimate>>> {
        let mut slot = lock(&self.process, progress)?;
        let mut process = match slot.take_if(Child::is_running) {
            Some(process) => process,
            // The file may be gone too, and then the next command must look for it again.
            None => {
                start(&self.program, &self.choice, progress).inspect_err(|_| *LAST.lock() = None)?.0
            }
        };
        process.send(&cases)?;
        // If this fails, the process is killed, so that its reply cannot answer the next request.
        let estimates = reply(&mut process, progress)?;
        *slot = Some(process);
        Ok(estimates)
    }
}

impl Estimator for Predictor {
    fn estimate(
        &self,
        cases: &[&Case],
        progress: &dyn Progress,
    ) -> predict::Result<Vec<Vec<Estimate>>> {
        self.exchange(cases, progress).map_err(|error| predict::Error::Estimator(error.into()))
    }

    fn provider(&self) -> Provider {
        self.info.provider
    }

    fn warnings(&self) -> &[String] {
        &self.info.warnings
    }

    fn is_calibrated(&self) -> bool {
        self.info.is_calibrated
    }
}
