//! Scans Lean source text: where a statement ends, its length S, a proof's own lines, and what a
//! file declares when it has not been built.
//!
//! Nothing here recurses or looks at a character more than a few times, so neither depth of nesting
//! nor size has a limit.

mod commands;
mod docstring;
mod header;
mod lexer;
mod main_results;
mod measure;
mod normalise;
mod outline;
mod pasted;
mod position;
mod signature;
mod split;
mod splitter;
mod variables;

pub use docstring::{docstrings, module_docstrings};
pub use header::{Header, header, without_priority};
pub use lexer::is_identifier;
pub use main_results::listed_main_results;
pub use measure::{own_lines, statement_length};
pub use normalise::{is_only_words, one_line, words};
pub use outline::{Item, outline, outline_with};
pub use pasted::{FileHeader, declares_theorem, laid_out};
pub use position::{Lines, Position, Span};
pub use signature::{shorten_signature, without_implicit_binders};
pub use split::{Split, split};
pub use splitter::Splitter;
