//! A built Lake project: finds its modules, checks that they are up to date, loads them as a
//! [`Project`], and reviews a branch of it.

pub mod error;
pub mod formats;
pub mod git;
mod highlights;
pub mod lake;
mod lake_answers;
mod load;
mod location;
mod module_files;
pub mod programs;
mod project;
pub mod review;
mod serde_table;
mod targets;
mod texts;
mod workspace;

pub use highlights::MainResult;
pub use lake_answers::CACHE_VERSION;
pub use load::Module;
pub use location::{LakeEnvironment, Location};
pub use module_files::ModuleFiles;
pub use project::{Modules, PopulationSummary, Project, ProjectOptions};
pub use targets::Targets;
pub use workspace::{Package, Workspace};
