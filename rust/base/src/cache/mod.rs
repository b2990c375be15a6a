//! The folder `.lake/interesting`, which the editor and the CLI share.
//!
//! Nothing in it is trusted or needed: a file that fails its checksum is a miss, and a failed write
//! costs time on the next run. Files appear by rename, so readers and writers need no lock.

mod columns;
mod folder;
mod mapping;
mod table;

pub use columns::Columns;
pub use folder::Cache;
pub use table::{Table, hash_stream};
