//! Finds, tests and proves conjectures. The search itself is Lean code that runs in [`workers`].
//! This crate picks the theorems that it starts from, sends it jobs, lets a [`language_model`] add
//! statements and proofs, and ranks what it finds.

mod background;
mod checks;
mod claims;
pub mod error;
mod flaws;
pub mod language_model;
mod model_prover;
mod new_theorem;
mod proofs;
mod proposals;
mod rank;
mod recovery;
mod report;
mod request;
mod signature;
mod sorries;
mod steps;
pub mod tags;
mod topic;
mod unsaved;
mod worker_file;
pub mod workers;

pub use background::Background;
pub use checks::{Checked, Invention, PromptContext, Rejection, RejectionReason};
pub use claims::{Failed, ProofChecker, Proved, Standard, Theorem, Verified};
pub use flaws::Flaws;
pub use model_prover::{ModelAttempts, ModelProver};
pub use new_theorem::NewTheoremScores;
pub use proofs::{ProofOutcome, VERIFY_SECONDS, prove_statement};
pub use proposals::{Proposals, Screened, Screener};
pub use rank::{Ranking, Suggestion, assess, provisional_order, rank};
pub use report::{Dropped, Finding, Help, NearMiss, Reason, Report, Stop, Tally, Unproved};
pub use request::{Offer, Plan, Request};
pub use signature::Signature;
pub use sorries::{SorryOutcome, SorryStatus};
pub use steps::{Filled, Step};
pub use topic::{Definition, Topic, TopicQuery};
pub use unsaved::{FilledCommand, Outline, UnfinishedCommand};
