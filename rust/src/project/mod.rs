//! A built Lake project: finds its modules, checks that they are up to date, and loads them.

mod extractor;
mod files;
mod freshness;
mod gather;
pub mod lake;
pub mod name;
mod session;
mod survey;
mod targets;
mod trace;
mod workspace;

pub use extractor::Extractor;
pub use files::Files;
pub use session::{Module, Session};
pub use targets::Targets;
pub use workspace::{Package, Workspace};
