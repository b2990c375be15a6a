//! The API under every front end. An [`Engine`] holds one loaded project, and answers typed
//! requests about it from any number of threads. Each kind of request has a module here.
//!
//! The engine prints nothing and reads no command line. Long requests report to a
//! [`Progress`](interesting_base::progress::Progress), which can cancel them.

mod counted_imports;
mod engine;
pub mod error;
pub mod explain;
pub mod found_proof;
pub mod highlights;
pub mod model_proposals;
pub mod open_file;
pub mod predict;
pub mod prove;
pub mod report;
pub mod review;
pub mod reward;
pub mod score;
mod snapshot;
pub mod sorries;
pub mod suggest;
pub mod summary;
mod view;

pub use counted_imports::is_this_package;
pub use engine::{Engine, EngineOptions};
pub use snapshot::Snapshot;
pub use view::View;
