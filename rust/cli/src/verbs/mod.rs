//! One module for each verb, with its options and its output. Each has a function `run`. Where that
//! returns a `bool`, `false` makes the exit code 1.

pub mod calibrate;
pub mod dataset;
pub mod discover;
pub mod doctor;
pub mod editor_proposals;
pub mod evaluate;
pub mod explain;
pub mod ground;
pub mod hardness;
pub mod highlights;
pub mod judge;
pub mod mcp;
pub mod pairs;
pub mod predict;
pub mod prove;
pub mod report;
mod retrieval;
pub mod review;
pub mod reward;
pub mod score;
pub mod sorries;
pub mod suggest;
