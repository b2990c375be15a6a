//! What a review points out, and the evidence for it.

use serde::{Deserialize, Serialize};

/// The kinds of finding, most severe first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    /// A declaration depends on `sorry`.
    Sorry,
    /// The library already has a theorem with this statement.
    Duplicate,
    /// Nothing uses this private lemma.
    UnusedPrivate,
    /// The statement of a theorem changed.
    ChangedStatement,
    /// A theorem follows in one line from one that the library has.
    Instance,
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

/// The kind of a finding, with the details that support it.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[allow(missing_docs, reason = "`Kind` and docs/review.md describe them")]
pub enum Evidence {
    Sorry { through: Option<Reference> },
    Duplicate { of: Reference },
    UnusedPrivate,
    ChangedStatement { before: String, after: String, users: Vec<String>, dependents: u32 },
    Instance { of: Reference },
}

/// A declaration that a reviewer should look at.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Finding {
    /// The declaration's name.
    pub name: String,
    /// The declaration's file, from the project's folder.
    pub file: String,
    /// The line of the declaration's name.
    pub line: u32,
    /// Why the declaration is reported.
    #[serde(flatten)]
    pub evidence: Evidence,
}

/// How many users of a changed statement a message names.
const MAX_NAMED_USERS: usize = 5;

impl Finding {
    /// The finding's kind, without the details.
    pub fn kind(&self) -> Kind {
        match self.evidence {
            Evidence::Sorry { .. } => Kind::Sorry,
            Evidence::Duplicate { .. } => Kind::Duplicate,
            Evidence::UnusedPrivate => Kind::UnusedPrivate,
            Evidence::ChangedStatement { .. } => Kind::ChangedStatement,
            Evidence::Instance { .. } => Kind::Instance,
        }
    }

    /// The finding's message, line by line. `code` formats all text that came from the project.
    pub fn lines(&self, code: impl Fn(&str) -> String) -> Vec<String> {
        let name = code(&self.name);
        let cite = |Reference { name, module, line }: &Reference| {
            format!("{} ({}, line {line})", code(name), code(module))
        };
        vec![match &self.evidence {
            Evidence::Sorry { through: None } => format!("{name} rests on sorry."),
            Evidence::Sorry { through: Some(other) } => {
                format!("{name} rests on sorry, through {}.", cite(other))
            }
            Evidence::Duplicate { of } => format!("{name} states the same as {}.", cite(of)),
            Evidence::UnusedPrivate => format!("{name} is private, and nothing uses it."),
            Evidence::Instance { of } => format!("{name} is a one-line instance of {}.", cite(of)),
            Evidence::ChangedStatement { before, after, users, dependents } => {
                let named =
                    Vec::from_iter(users.iter().take(MAX_NAMED_USERS).map(|user| code(user)));
                let (more, named) =
                    ((*dependents as usize).saturating_sub(named.len()), named.join(", "));
                let reach = match more {
                    _ if users.is_empty() => "No theorem depends on it.".to_owned(),
                    0 => format!("Depending on it: {named}."),
                    _ => format!("Depending on it: {named} and {more} more."),
                };
                return vec![
                    format!("The statement of {name} changed. {reach}"),
                    format!("was: {}", code(before)),
                    format!("now: {}", code(after)),
                ];
            }
        }]
    }
}
