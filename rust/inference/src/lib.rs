//! Runs ONNX networks: the [`model`] of proof lengths, and for other crates, any network in [`onnx`].

pub mod error;
pub mod model;
pub mod onnx;
