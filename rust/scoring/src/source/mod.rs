//! Reads Lean source text: where a statement ends, its length S, a proof's own lines, and for want
//! of a build, what a file declares.
//!
//! Nothing here recurses or looks at a character more than a few times, so neither depth of nesting
//! nor size has a limit.

mod commands;
mod gist;
mod header;
mod lexer;
mod measure;
mod normal;
mod outline;
mod position;
mod split;
mod variables;

pub use gist::{docstrings, gist};
pub use header::{Header, header, without_priority};
pub use lexer::is_identifier;
pub use measure::{own_lines, statement_length};
pub use normal::{one_line, words};
pub use outline::{Item, outline};
pub use position::{Lines, Position, Span};
pub use split::{Split, split};
