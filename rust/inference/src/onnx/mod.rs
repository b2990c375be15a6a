//! Runs an ONNX network, with the built-in engine or with ONNX Runtime.

mod embedded;
mod input;
mod network;
mod runtime;

pub use input::{Data, Input, padded};
pub use network::Network;
pub use runtime::release_environment;
