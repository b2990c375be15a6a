//! A client for any OpenAI-compatible chat endpoint, and the questions that we put to it.
//! All text that comes back is untrusted: nothing here checks that it is sound or safe Lean.

pub(crate) mod address;
mod budget;
mod client;
pub(crate) mod completion;
mod embeddings;
mod filter;
mod foresee;
mod invent;
mod judges;
mod lean;
mod marginal;
mod prompt;
mod propose;
mod prove;
mod refusal;
mod reply;
pub(crate) mod secrets;
mod service;
mod settings;
pub(crate) mod transport;

use serde::Deserialize;

pub use budget::Usage;
pub use client::Client;
pub use foresee::{Claim, Outlook, Source};
pub use invent::Invention;
pub use judges::{Cohort, Containment};
pub use marginal::is_marginal;
pub use prove::{Attempt, Repair, Task};
pub use reply::tagged_statement;
pub use service::{EMBEDDINGS, Service};
pub use settings::Settings;

/// Why a question has no answer. No reason holds a credential.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Failure {
    /// A cap is reached.
    #[error("{0}")]
    Spent(String),
    /// Only this request or its reply is no good.
    #[error("{0}")]
    Unusable(String),
    /// Further requests would fail too.
    #[error("{0}")]
    Unreachable(String),
    /// The answer is no longer wanted.
    #[error("cancelled")]
    Cancelled,
}

/// What comes of a question to the model.
pub type Answer<T> = Result<T, Failure>;

/// A definition or theorem to show to the model.
#[derive(Clone, Debug, Deserialize)]
pub struct Declaration {
    /// Its full name.
    pub name: String,
    /// The whole declaration, as Lean prints it.
    pub text: String,
}
