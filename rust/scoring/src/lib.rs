//! The scores of theorems, and the graph that they are computed on. Nothing here does I/O.
//!
//! A module's [`facts`] come from its constants and its [`source`]. Facts are linked into a
//! [`library`], and [`scores`] has the formulas over it.

pub mod error;
pub mod facts;
pub mod graph;
pub mod library;
pub mod lookup;
pub mod module_name;
pub mod record;
pub mod scores;
pub mod source;
pub mod statements;
