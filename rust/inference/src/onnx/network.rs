//! Loads a network on the provider that was asked for, or on the best one that is installed.

use interesting_predict::estimator::Provider;

use super::embedded::Embedded;
use super::input::Input;
use super::runtime::{self, Runtime, SoftwareGpu};
use crate::error::{Error, Result, RunError};

/// The providers that `auto` tries before the built-in engine, best first.
const PREFERRED: [Provider; 3] = [Provider::Cuda, Provider::Webgpu, Provider::Cpu];

enum Backend {
    Embedded(Box<Embedded>),
    Runtime(Runtime),
}

impl Backend {
    fn load(onnx: &[u8], provider: Provider, software: SoftwareGpu) -> Result<Self> {
        match provider {
            Provider::Embedded => Embedded::new(onnx).map(Box::new).map(Self::Embedded),
            _ => Runtime::new(onnx, provider, software).map(Self::Runtime),
        }
        .map_err(|cause| Error::of_provider(provider, cause))
    }
}

/// An ONNX network that is ready to run.
pub struct Network {
    backend: Backend,
    /// What runs the network. It is never `Auto`.
    pub provider: Provider,
    /// Why a better provider that is installed was not used.
    pub warnings: Vec<String>,
}

impl Network {
    /// Loads the network whose file has the content `onnx`.
    pub fn load(onnx: &[u8], provider: Provider) -> Result<Self> {
        let software =
            if provider == Provider::Auto { SoftwareGpu::Refused } else { SoftwareGpu::Allowed };
        let load = |provider| Backend::load(onnx, provider, software);
        let mut failures = Vec::new();
        let try_load = |provider| {
            let backend = load(provider).map_err(|error| failures.push(error));
            Some((backend.ok()?, provider))
        };
        let (backend, provider) = if provider == Provider::Auto {
            let mut installed = PREFERRED.into_iter().filter(|&p| runtime::is_installed(p));
            match installed.find_map(try_load) {
                Some(loaded) => loaded,
                None => (load(Provider::Embedded)?, Provider::Embedded),
            }
        } else {
            (load(provider)?, provider)
        };
        let warning = |error| format!("{error} Fell back to `{}`.", provider.as_str());
        Ok(Self { backend, provider, warnings: failures.iter().map(warning).collect() })
    }

    /// Whether the network has an input called `name`.
    pub fn has_input(&self, name: &str) -> bool {
        match &self.backend {
            Backend::Embedded(engine) => engine.has_input(name),
            Backend::Runtime(engine) => engine.has_input(name),
        }
    }

    /// Runs the network, and returns the elements of its `output`, a tensor with three axes.
    /// A task of rayon must not call this: while it waited, it would start others on its own stack.
    pub fn run(&self, inputs: &[Input], output: &str) -> std::result::Result<Vec<f32>, RunError> {
        match &self.backend {
            Backend::Embedded(engine) => engine.run(inputs, output),
            Backend::Runtime(engine) => engine.run(inputs, output),
        }
    }
}
