//! Measures Lean source text: where a statement ends, its length S, and a proof's own lines.
//!
//! Nothing here recurses or looks at a character more than a few times, so neither depth of nesting
//! nor size has a limit.

mod header;
mod lexer;
mod measure;
mod position;
mod split;

pub use header::{Header, header};
pub use lexer::is_identifier;
pub use measure::{own_lines, statement_length};
pub use position::{Lines, Position, Span};
pub use split::{Split, split};
