//! The result of a review, as it is written to JSON.

use std::path::Path;

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::findings::Finding;
use crate::error::Result;
use crate::git;
use crate::project::PopulationSummary;

/// The commit that a branch is compared with.
#[derive(Clone, Serialize, Deserialize)]
pub struct Base {
    /// The branch, tag or commit that the user named.
    pub reference: String,
    /// The merge base of `reference` and `HEAD`.
    pub commit: String,
    /// The project's folder in the repository, which is empty or ends in a slash.
    pub folder: String,
}

impl Base {
    /// Finds the merge base of `reference` for the project at `root`.
    pub fn find(root: &Path, reference: &str) -> Result<Self> {
        let (folder, commit) =
            rayon::join(|| git::prefix(root), || git::merge_base(root, reference));
        Ok(Self { reference: reference.into(), folder: folder?, commit: commit? })
    }
}

/// How a theorem differs from the base.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    /// The base has no theorem of this name.
    Added,
    /// The theorem's statement or proof differs.
    Changed,
}

/// A theorem's scores with the base library as given.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Contribution {
    /// V(T | base).
    pub proof_lines: u32,
    /// L(T | base).
    pub description_length: u32,
    /// I(T | base).
    pub interestingness: f64,
}

/// A theorem that the branch adds or changes. `R` is its `Record`, or some of that record's fields.
#[derive(Serialize, Deserialize)]
pub struct Reviewed<R> {
    /// The theorem's scores with nothing given.
    #[serde(flatten)]
    pub record: R,
    /// Whether the theorem was added or changed.
    pub status: Status,
    /// Whether the base has the theorem with another statement.
    pub statement_changed: bool,
    /// The removed theorem that had the same statement.
    pub renamed_from: Option<String>,
    /// Another theorem that has the same statement.
    pub duplicate_of: Option<String>,
    /// The theorem's scores with the base library as given.
    pub given_base: Contribution,
}

/// One of the main results of a branch.
#[derive(Serialize, Deserialize)]
pub struct Highlight {
    /// The theorem's name.
    pub name: String,
    /// The theorem's statement.
    pub statement: String,
}

/// The theorems that a branch adds, changes and removes, and the findings about them.
#[derive(Serialize, Deserialize)]
pub struct Review<R> {
    /// The commit that the branch was compared with.
    pub base: Base,
    /// How many theorems the percentiles are taken among.
    pub population: PopulationSummary,
    /// Warnings for the user, such as files that were not reviewed.
    pub warnings: Vec<String>,
    /// The added and changed theorems, highest I(T | base) first.
    pub theorems: Vec<Reviewed<R>>,
    /// The most significant of the new results, with the base as given.
    #[serde(default)]
    pub highlights: Vec<Highlight>,
    /// The names of the theorems that are gone, also those that were renamed.
    pub removed: Vec<String>,
    /// What a reviewer should look at, most severe first.
    pub findings: Vec<Finding>,
    /// Whether Lean has looked at every theorem, for the kinds of finding that need it.
    #[serde(default)]
    pub checked_in_lean: bool,
}

impl<R> Review<R> {
    /// The names of the theorems that are gone, and that no added one has the statement of.
    pub fn deleted(&self) -> Vec<&str> {
        let renamed =
            FxHashSet::from_iter(self.theorems.iter().filter_map(|t| t.renamed_from.as_deref()));
        self.removed.iter().map(String::as_str).filter(|name| !renamed.contains(name)).collect()
    }

    /// Adds `findings`, and puts all in order.
    pub fn add_findings(&mut self, findings: impl IntoIterator<Item = Finding>) {
        self.findings.extend(findings);
        self.findings.sort_by_cached_key(|f| (f.kind(), f.file.clone(), f.line, f.name.clone()));
    }
}
