//! A client for any OpenAI-compatible endpoint. The files here send requests, within caps and with
//! retries; `prompts` has what is asked, and reads the replies.
//!
//! All text that comes back is untrusted: nothing here checks that it is sound or safe Lean.

mod budget;
mod client;
mod completion;
mod embeddings;
mod failures;
mod prompts;
mod service;
mod settings;
mod streak;

pub use budget::Usage;
pub use client::Client;
pub use prompts::claims::{Claim, ClaimContext, Source};
pub use prompts::judges::{Cohort, Containment};
pub use prompts::marginal::check_marginal_repair;
pub use prompts::propose::conjecture_prompt;
pub use prompts::prove::Repair;
pub use service::{EMBEDDINGS, Service};
pub use settings::Settings;
