//! The core's two parts in suggesting conjectures: it picks the theorems that the search in
//! `lean/Interesting/Suggest` starts from, and ranks what that search finds.

mod background;
mod rank;

pub use background::Background;
pub use rank::{Finding, Suggestion, Unranked, rank};
