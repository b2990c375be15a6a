//! Grows a library in rounds. Each round proposes conjectures, proves them, and promotes the best
//! to premises of the next. The [`Run`] is saved after every step, so it can resume at any of them.

mod contexts;
mod folder;
mod history;
mod invent;
pub mod judge;
mod model_proofs;
mod options;
mod page;
mod promote;
mod propose;
mod prove;
mod rounds;
mod run;
mod state;
mod theory;

pub use folder::Folder;
pub use options::{Part, Resources, RoundOptions};
pub use rounds::{discover, new_run};
pub use run::{
    Candidate, Context, Definition, MeanInterestingness, Proof, Round, Rule, Run, Scores, Settings,
    Stage, Status,
};
pub use theory::{Theorem, Theory};
