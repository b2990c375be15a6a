//! Reviews what a branch does to a library's theorems. The base is never built: its sources come
//! from git.

mod attributes;
mod axioms;
mod changes;
mod dependents;
mod duplicates;
mod evidence;
mod findings;
mod messages;
mod outcome;
mod run;

pub use findings::{Evidence, Finding, Kind};
pub use outcome::{Base, Contribution, Review, Reviewed, Status};
pub use run::{MAX_HIGHLIGHTS, Touched, review};
