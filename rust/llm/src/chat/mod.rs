//! A client for any OpenAI-compatible chat endpoint, and the questions that we put to it.
//! All text that comes back is untrusted: nothing here checks that it is sound or safe Lean.

pub mod address;
mod budget;
mod client;
pub mod completion;
mod embeddings;
mod filter;
mod foresee;
mod invent;
mod judges;
mod language_model;
mod lean;
mod marginal;
mod prompt;
mod propose;
mod prove;
mod refusal;
mod reply;
pub mod secrets;
mod service;
mod settings;
pub mod transport;

pub use budget::Usage;
pub use client::Client;
pub use foresee::{Claim, Outlook, Source};
pub use judges::{Cohort, Containment};
pub use marginal::is_marginal;
pub use prove::Repair;
pub use service::{EMBEDDINGS, Service};
pub use settings::Settings;
