//! What this crate asks of a model of proof lengths. The crate that runs models is in a higher
//! layer, so that the editor's library needs no inference engine.

use std::hash::{BuildHasher, BuildHasherDefault};
use std::path::PathBuf;

use interesting_base::progress::Progress;
use rustc_hash::FxHasher;
use serde::{Deserialize, Serialize};

use crate::error::Result;
use crate::features::Case;

/// The file in a model's folder that the trainer writes last.
pub const MANIFEST: &str = "model.json";

/// A model of proof lengths that is ready to run.
pub trait Estimator: Sync {
    /// An estimate for each set of premises of each case. It is 0 if the set includes the target.
    fn estimate(&self, cases: &[&Case], progress: &dyn Progress) -> Result<Vec<Vec<Estimate>>>;

    /// The provider that runs the model. It is never `Auto`.
    fn provider(&self) -> Provider;

    /// Why a better provider that is installed was not used.
    fn warnings(&self) -> &[String];

    /// Whether the model was calibrated on the project's library.
    fn is_calibrated(&self) -> bool;
}

/// A prediction of V, with its 80% interval.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Estimate {
    /// The low end of the interval.
    pub low: f64,
    /// The predicted V.
    pub lines: f64,
    /// The high end of the interval.
    pub high: f64,
    /// Whether a text was truncated, because it was longer than the model reads.
    pub cut: bool,
}

/// What runs a network.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Provider {
    /// The first of the other providers that works.
    Auto,
    /// ONNX Runtime on an NVIDIA GPU.
    Cuda,
    /// ONNX Runtime's WebGPU plugin, on any GPU.
    Webgpu,
    /// ONNX Runtime on the CPU.
    Cpu,
    /// The built-in engine, on the CPU.
    Embedded,
}

impl Provider {
    /// The provider's name in options and output.
    pub fn as_str(self) -> &'static str {
        ["auto", "cuda", "webgpu", "cpu", "embedded"][self as usize]
    }

    /// Whether the provider runs on a GPU, where large batches pay.
    pub fn is_gpu(self) -> bool {
        matches!(self, Self::Cuda | Self::Webgpu)
    }
}

/// A hash of the built-in model and of the types that two processes exchange. Both must have the same.
pub fn protocol_version() -> u64 {
    let model = include_str!("../../../models/model.json");
    let sources = [model, include_str!("estimator.rs"), include_str!("features/case.rs")];
    BuildHasherDefault::<FxHasher>::default().hash_one(sources)
}

/// Which model another process should open.
#[derive(PartialEq, Serialize, Deserialize)]
pub struct ModelChoice {
    /// A folder that the trainer wrote, or `None` for the built-in model.
    pub folder: Option<PathBuf>,
    /// What should run the model.
    pub provider: Provider,
    /// The project's [`calibration_folder`](crate::correction::calibration_folder).
    pub calibrations: Option<PathBuf>,
}

/// How another process has opened a model.
#[derive(Serialize, Deserialize)]
pub struct ModelInfo {
    /// The value of [`Estimator::provider`].
    pub provider: Provider,
    /// The value of [`Estimator::warnings`].
    pub warnings: Vec<String>,
    /// The value of [`Estimator::is_calibrated`].
    pub is_calibrated: bool,
}
