//! Everything that talks to a language model or a sentence embedder, and so all of the network code.

pub mod chat;
pub mod embed;
pub mod error;
