//! Loads some modules and their imports as a library, doing only the work that the cache lacks:
//! scan the files, check that the build is fresh, read each module's facts, and link them.

mod facts;
mod freshness;
mod index;
mod link;
mod loader;
mod order;
mod scan;

pub use facts::{FactReader, table_name};
pub use link::{library_of, module_mask};
pub use loader::{Loaded, Module, load};
pub use scan::Check;
