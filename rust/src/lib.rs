//! The core of `interesting`. Data flows one way: built modules ([`project`]) become [`facts`],
//! facts are linked into a [`library`], and [`scores`] answers questions about it for the two
//! views, [`cli`] and [`editor`].
//!
//! The C functions in [`ffi`] are the public surface. The Rust items are visible for the tests and
//! benchmarks, and change without notice.

pub mod atomic;
pub mod cache;
pub mod chat;
pub mod cli;
pub mod dataset;
pub mod discover;
pub mod editor;
pub mod embed;
pub mod error;
pub mod evaluation;
pub mod facts;
pub mod ffi;
pub mod git;
pub mod graph;
pub mod ground;
pub mod hardness;
pub mod library;
pub mod links;
pub mod lock;
pub mod lookup;
pub mod model;
pub mod near;
pub mod output_file;
pub mod predict;
pub mod project;
pub mod ragged;
pub mod record;
pub mod report;
pub mod review;
pub mod scores;
pub mod source;
pub mod statements;
pub mod statistics;
pub mod suggest;
pub mod watch;
