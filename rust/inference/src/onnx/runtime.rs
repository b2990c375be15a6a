//! Runs the network with ONNX Runtime, which is loaded when it is first asked for.

use std::env::{self, consts};
use std::ffi::OsString;
use std::sync::OnceLock;

use interesting_predict::estimator::Provider;
use ort::device::Device;
use ort::environment::Environment;
use ort::logging::LogLevel;
use ort::memory::DeviceType;
use ort::session::{Session, SessionInputValue};
use ort::value::{Tensor, TensorRef};
use parking_lot::Mutex;

use super::input::{Data, Input};
use crate::error::RunError;

/// The environment variable with the path of ONNX Runtime's library.
const LIBRARY_VARIABLE: &str = "ORT_DYLIB_PATH";
/// The environment variable with the path of the WebGPU plugin.
const PLUGIN_VARIABLE: &str = "INTERESTING_WEBGPU_PLUGIN";

/// ONNX Runtime's environment, which a process can create only once, or why there is none.
static ENVIRONMENT: Mutex<Option<Result<Environment, String>>> = Mutex::new(None);
/// The outcome of registering the WebGPU plugin.
static REGISTRATION: OnceLock<Result<(), String>> = OnceLock::new();

fn variable(name: &str) -> Option<OsString> {
    env::var_os(name).filter(|value| !value.is_empty())
}

fn environment() -> Result<Environment, String> {
    let start = || {
        let default_name = format!("{}onnxruntime{}", consts::DLL_PREFIX, consts::DLL_SUFFIX);
        let builder = ort::init_from(variable(LIBRARY_VARIABLE).unwrap_or(default_name.into()))
            .map_err(|error| {
                let cause = match &error {
                    ort::LoadDynamicError::Dlopen { error, .. } => std::error::Error::source(error),
                    _ => None,
                };
                let cause = cause.map_or(error.to_string(), ToString::to_string);
                format!(
                    "{cause}. Set {LIBRARY_VARIABLE} to the library of ONNX Runtime 1.22 or later"
                )
            })?;
        let environment = builder.with_telemetry(false).build().map_err(|e| e.to_string())?;
        environment.set_log_level(LogLevel::Fatal);
        Ok(environment)
    };
    ENVIRONMENT.lock().get_or_insert_with(start).clone()
}

/// Lets ONNX Runtime's environment go with the last network. A program must call this before it
/// exits: on macOS, version 1.22 aborts if it has to destroy the environment itself.
pub fn release_environment() {
    *ENVIRONMENT.lock() = Some(Err("the program is ending".into()));
}

/// Whether the user seems to have installed `provider`, and so should be warned if it fails.
pub fn is_installed(provider: Provider) -> bool {
    use ort::ep::ExecutionProvider;
    match provider {
        Provider::Cuda => environment().is_ok() && ort::ep::CUDA::is_available().unwrap_or(false),
        Provider::Webgpu => variable(PLUGIN_VARIABLE).is_some(),
        _ => variable(LIBRARY_VARIABLE).is_some() || environment().is_ok(),
    }
}

/// Whether a provider for GPUs may run on one that is emulated on the CPU, which is very slow.
#[derive(Clone, Copy, PartialEq)]
pub enum SoftwareGpu {
    Allowed,
    Refused,
}

/// The WebGPU plugin's device. It is a real GPU, if there is one.
fn webgpu_device(environment: &Environment, software: SoftwareGpu) -> Result<Device<'_>, RunError> {
    let plugin = variable(PLUGIN_VARIABLE)
        .ok_or(format!("set {PLUGIN_VARIABLE} to the WebGPU plugin's library"))?;
    let register = || environment.register_ep_library("webgpu", plugin).map_err(|e| e.to_string());
    REGISTRATION.get_or_init(register).clone()?;
    let is_software = |device: &Device| device.hardware_device().ty() != DeviceType::GPU;
    let devices =
        environment.devices().filter(|d| d.ep().is_ok_and(|ep| ep == "WebGpuExecutionProvider"));
    let device = devices.min_by_key(is_software).ok_or("the WebGPU plugin found no GPU")?;
    if software == SoftwareGpu::Refused && is_software(&device) {
        return Err(
            "the WebGPU plugin found only a software GPU, which is slower than the CPU".into()
        );
    }
    Ok(device)
}

/// A network loaded into ONNX Runtime.
pub struct Runtime(Mutex<Session>);

impl Runtime {
    pub fn new(
        network: &[u8],
        provider: Provider,
        software: SoftwareGpu,
    ) -> Result<Self, RunError> {
        let environment = environment()?;
        let builder = Session::builder(&environment)?.with_intra_op_spinning(false);
        let builder = builder.map_err(|error| error.to_string())?;
        let builder = match provider {
            // TF32 has too few digits to agree with the other engines.
            Provider::Cuda => builder.with_execution_providers([ort::ep::CUDA::default()
                .with_tf32(false)
                .build()
                .error_on_failure()]),
            Provider::Webgpu => {
                builder.with_devices([webgpu_device(&environment, software)?], None)
            }
            _ => Ok(builder),
        };
        Ok(Self(Mutex::new(builder.map_err(|e| e.to_string())?.commit_from_memory(network)?)))
    }

    pub fn has_input(&self, input: &str) -> bool {
        let session = self.0.lock();
        session.inputs().iter().any(|own| own.name() == input)
    }

    pub fn run(&self, inputs: &[Input], output: &str) -> Result<Vec<f32>, RunError> {
        let mut values = Vec::<(_, SessionInputValue)>::new();
        for Input { name, shape, data } in inputs {
            let value = match data {
                Data::Int32(data) => TensorRef::from_array_view((&shape[..], &data[..]))?.into(),
                Data::Int64(data) => {
                    let data = Vec::from_iter(data.iter().copied().map(i64::from));
                    Tensor::from_array((&shape[..], data))?.into()
                }
                Data::Float(data) => TensorRef::from_array_view((&shape[..], &data[..]))?.into(),
            };
            values.push((*name, value));
        }
        let mut session = self.0.lock();
        let outputs = session.run(values)?;
        let output =
            outputs.get(output).ok_or_else(|| format!("the network has no output `{output}`"))?;
        Ok(output.try_extract_tensor::<f32>()?.1.into())
    }
}
