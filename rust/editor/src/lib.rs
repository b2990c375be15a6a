//! `libinteresting_editor`, the library that `import Interesting` loads. It serves the commands in
//! a Lean file, and `lean/Interesting/Core.lean` is the other end.
//!
//! It has no network code and no inference engine: child processes have those.
//! Nothing here prints: the language server owns the standard output.

mod child;
mod error;
pub mod ffi;
mod imports;
mod jobs;
mod message;

mod on_demand;
mod predictor;
mod query;
mod search;
mod wait;
