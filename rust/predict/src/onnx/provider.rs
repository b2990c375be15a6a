//! The engines that can run a network.

use crate::error::Error;

/// An engine's own account of why it cannot load or run a network.
pub type RunError = Box<dyn std::error::Error>;

/// What runs a network.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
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

    /// The error for a failure of this provider.
    pub(crate) fn error(self, cause: RunError) -> Error {
        let reason = cause.to_string().trim().trim_end_matches('.').into();
        Error::Provider { provider: self.as_str(), reason }
    }
}
