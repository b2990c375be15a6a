//! What a review points out, and the evidence for it.

use serde::{Deserialize, Serialize};

/// The kinds of finding, most severe first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    /// A theorem with `sorry` has a counterexample.
    False,
    /// A declaration is a new axiom, or newly rests on one that is not standard.
    Axiom,
    /// A declaration depends on `sorry`.
    Sorry,
    /// The hypotheses of a theorem contradict each other.
    Vacuous,
    /// A definition changed under theorems of the base.
    ChangedDefinition,
    /// A public theorem is gone, and has no deprecated alias.
    Removed,
    /// A theorem has lost `@[simp]` or `@[grind]`.
    RemovedAttribute,
    /// The library already has a theorem with this statement.
    Duplicate,
    /// The proof of a theorem never uses one of its hypotheses.
    UnusedHypothesis,
    /// Nothing uses this private lemma.
    UnusedPrivate,
    /// The statement of a theorem changed.
    ChangedStatement,
    /// A theorem follows in one line from one that the library has.
    Instance,
}

impl Kind {
    /// Whether it takes a Lean process, with the project imported, to look for this kind.
    pub fn needs_lean(self) -> bool {
        matches!(self, Self::False | Self::Vacuous | Self::UnusedHypothesis)
    }
}

/// A declaration that a finding refers to.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Reference {
    /// The declaration's name.
    pub name: String,
    /// The name of the declaration's module.
    pub module: String,
    /// The line of the declaration's name.
    pub line: u32,
}

/// A change to a statement or a definition, and what depends on it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Rewrite {
    /// The text at the base.
    pub before: String,
    /// The text now.
    pub after: String,
    /// The theorems that cite the statement, or the nearest of those that mention the definition.
    pub users: Vec<String>,
    /// How many theorems depend on it, directly or not.
    pub dependents: u32,
}

/// The kind of a finding, with the details that support it.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[allow(missing_docs, reason = "`Kind` and docs/review.md describe them")]
pub enum Evidence {
    False { counterexample: String },
    Axiom { axioms: Vec<String> },
    Sorry { through: Option<Reference> },
    Vacuous { tactic: String },
    ChangedDefinition(Rewrite),
    Removed { renamed_to: Option<String>, made_private: bool },
    RemovedAttribute { attribute: String },
    Duplicate { of: Reference },
    UnusedHypothesis { hypotheses: Vec<String> },
    UnusedPrivate,
    ChangedStatement(Rewrite),
    Instance { of: Reference },
}

/// A declaration that a reviewer should look at.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Finding {
    /// The declaration's name.
    pub name: String,
    /// The declaration's file, from the project's folder.
    pub file: String,
    /// The line of the declaration's name. For one that is gone, this is a line of the base.
    pub line: u32,
    /// Why the declaration is reported.
    #[serde(flatten)]
    pub evidence: Evidence,
}

impl Finding {
    /// The finding's kind, without the details.
    pub fn kind(&self) -> Kind {
        match self.evidence {
            Evidence::False { .. } => Kind::False,
            Evidence::Axiom { .. } => Kind::Axiom,
            Evidence::Sorry { .. } => Kind::Sorry,
            Evidence::Vacuous { .. } => Kind::Vacuous,
            Evidence::ChangedDefinition(_) => Kind::ChangedDefinition,
            Evidence::Removed { .. } => Kind::Removed,
            Evidence::RemovedAttribute { .. } => Kind::RemovedAttribute,
            Evidence::Duplicate { .. } => Kind::Duplicate,
            Evidence::UnusedHypothesis { .. } => Kind::UnusedHypothesis,
            Evidence::UnusedPrivate => Kind::UnusedPrivate,
            Evidence::ChangedStatement(_) => Kind::ChangedStatement,
            Evidence::Instance { .. } => Kind::Instance,
        }
    }
}

/// The tactic that declared `axiom` to trust compiled code, as in `foo._native.bv_decide.ax_1`.
pub fn native_tactic(axiom: &str) -> Option<&str> {
    axiom.split_once("._native.")?.1.split('.').next()
}
