//! The discovery loop: propose, prove and promote in rounds, each of which builds on those before.
//! All that a run knows is in its [`Run`], which is stored after every step, so it can go on at any.

mod assist;
mod contexts;
mod folder;
pub mod judge;
mod page;
mod promote;
mod propose;
mod rounds;
mod run;
mod theory;

pub use folder::Folder;
pub use rounds::{Effort, Part, Resources, discover};
pub use run::{Candidate, Fate, Proof, Round, Rule, Run, Scores, Settings, Stage};
pub use theory::{Theorem, Theory};
