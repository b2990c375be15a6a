//! The elaborated statements of theorems: decoding them, matching one against another, and the
//! features that the predictor takes from them.

mod features;
mod matching;
mod store;
mod terms;
mod usage;

pub use features::{Part, Pattern, StatementFeatures, has_match_in_name, stem};
pub use matching::Relation;
pub use store::StatementStore;
pub use terms::{Statement, Statements};
pub use usage::Usage;
