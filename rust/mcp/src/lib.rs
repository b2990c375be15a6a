//! A Model Context Protocol server for coding agents. Each tool turns its arguments into a request
//! to the engine, and answers in a few lines, by a deadline. No tool writes to the project's sources.

mod answer;
mod call;
pub mod error;
mod places;
mod recent;
mod server;
mod tools;

pub use places::ServerOptions;
pub use server::serve;
