//! A built Lake project: finds its modules, checks that they are up to date, and loads them.

mod extractor;
mod files;
mod freshness;
mod gather;
pub mod lake;
mod loaded;
pub mod name;
mod process;
mod provision;
mod session;
mod survey;
mod targets;
mod texts;
mod trace;
mod workers;
mod workspace;

pub use extractor::Extractor;
pub use files::Files;
pub use loaded::{Census, Loaded};
pub use provision::our_lean;
pub use session::{Module, Session};
pub use targets::Targets;
pub use workers::{Limits, Source, Workers};
pub use workspace::{Package, Workspace};
