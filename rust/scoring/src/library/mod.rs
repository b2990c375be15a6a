//! Modules linked into one graph of constants, in flat arrays.
//!
//! A library is a stack of layers, and a layer points only at itself and at those below. So the
//! large bottom layer can be mapped from the cache, whatever has changed above it: the modules that
//! were rebuilt since, and the open file.

mod axioms;
mod ids;
mod index;
mod layer;
pub(crate) mod lengths;
mod link;
mod origins;
mod premises;
mod resolve;
mod stack;
mod totals;

pub use ids::{ModuleId, Node, OWN_PACKAGE, PackageId};
pub(crate) use layer::UserCounts;
pub use layer::{Layer, Revision};
pub use link::{UnlinkedModule, link};
pub use stack::Library;
pub(crate) use totals::Selection;
