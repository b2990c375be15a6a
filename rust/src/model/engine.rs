//! Starts any ONNX network on the provider that was asked for, or on the best one installed.

use super::batch::Input;
use super::embedded::Embedded;
use super::runtime::{self, Runtime};
use super::{Failure, Provider, failed};
use crate::error::Result;

pub enum Engine {
    Embedded(Box<Embedded>),
    Runtime(Runtime),
}

pub struct Started {
    pub engine: Engine,
    /// Never `Auto`.
    pub provider: Provider,
    /// Why a provider that is installed was passed over.
    pub warnings: Vec<String>,
}

impl Engine {
    fn new(network: &[u8], provider: Provider) -> Result<Self> {
        match provider {
            Provider::Embedded => Embedded::new(network).map(Box::new).map(Self::Embedded),
            _ => Runtime::new(network, provider).map(Self::Runtime),
        }
        .map_err(failed(provider))
    }

    pub fn start(network: &[u8], mut provider: Provider) -> Result<Started> {
        let (mut engine, mut failures) = (None, Vec::new());
        if provider == Provider::Auto {
            let mut installed = [Provider::Cuda, Provider::Webgpu, Provider::Cpu].into_iter();
            let starts = |&other: &Provider| {
                runtime::is_installed(other)
                    && Self::new(network, other)
                        .map(|started| engine = Some(started))
                        .map_err(|error| failures.push(error))
                        .is_ok()
            };
            provider = installed.find(starts).unwrap_or(Provider::Embedded);
        }
        let engine = engine.map_or_else(|| Self::new(network, provider), Ok)?;
        let warning = |error| format!("{error} Fell back to `{}`.", provider.as_str());
        Ok(Started { engine, provider, warnings: failures.iter().map(warning).collect() })
    }

    /// Whether the network has this input.
    pub fn takes(&self, input: &str) -> bool {
        match self {
            Self::Embedded(engine) => engine.takes(input),
            Self::Runtime(engine) => engine.takes(input),
        }
    }

    /// The content of `output`, which has three axes.
    pub fn run(&self, inputs: &[Input], output: &str) -> std::result::Result<Vec<f32>, Failure> {
        match self {
            Self::Embedded(engine) => engine.run(inputs, output),
            Self::Runtime(engine) => engine.run(inputs, output),
        }
    }
}
