//! The parts of `ground` that need no library: formulas, files, claims and Semantic Scholar.

mod claims;
mod files;
mod formulas;
mod scholar;
