//! The parts of `ground` that need no library: its formulas, its files, and Semantic Scholar's client.

mod claims;
mod files;
mod formulas;
mod scholar;
