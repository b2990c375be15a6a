//! The core's parts in suggesting conjectures: it picks the theorems that the search in
//! `lean/Interesting/Suggest` starts from, has workers run it, and ranks what it finds.

mod background;
mod checks;
mod offers;
mod proofs;
mod rank;
mod report;
mod search;
mod topic;

pub use background::Background;
pub use checks::{Brief, Checked, Refusal, Verified};
pub use offers::{Contribution, Vetted, in_parallel, model_offers, vet, vet_beside};
pub use proofs::{CHECKING, model_proof};
pub use rank::{Suggestion, Surroundings, Unranked, rank};
pub use report::{Dropped, Finding, Reason, Report};
pub use search::{Attack, Offer, Plan, Request, attack};
pub use topic::{Definition, Topic};
