//! Runs an ONNX network, with the built-in engine or with ONNX Runtime.

mod embedded;
mod input;
mod network;
mod provider;
mod runtime;

pub use input::{Data, Input, padded};
pub use network::Network;
pub use provider::{Provider, RunError};
