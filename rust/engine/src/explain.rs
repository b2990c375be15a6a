//! The terms that add up to one declaration's V and L.

use interesting_base::progress::NoProgress;
use interesting_scoring::record::{Marks, Record, Term, terms};
use interesting_scoring::scores::{self, SignificanceParts};
use serde::Serialize;

use crate::error::Result;
use crate::score::{Basis, Scores};

/// How the scores of a theorem, or the L of a definition, add up.
#[derive(Serialize)]
pub struct Explanation<'a> {
    /// What the scores were computed from.
    #[serde(flatten)]
    pub basis: &'a Basis,
    /// The declaration's name.
    pub name: &'a str,
    /// The theorem's scores. A definition has none.
    pub theorem: Option<Record<'a>>,
    /// What the theorem's significance is computed from.
    pub significance: Option<SignificanceParts>,
    /// The terms of V. A definition has none.
    pub expansion: Vec<Term<'a>>,
    /// L.
    pub description_length: u32,
    /// The terms of L.
    pub vocabulary: Vec<Term<'a>>,
    /// The module that holds the declaration.
    #[serde(skip)]
    pub module: &'a str,
    /// The line of the declaration's name, or 0 if that is unknown.
    #[serde(skip)]
    pub line: u32,
    /// What must be shown with the declaration's name.
    #[serde(skip)]
    pub marks: Marks,
}

impl Scores<'_> {
    /// Explains the theorem or definition `name`, which may be in any loaded module.
    pub fn explain(&self, name: &str) -> Result<Explanation<'_>> {
        let (project, library, given) = (self.project, self.project.library(), &self.given);
        let node = project.scope().subject(name)?;
        let theorem = Vec::from_iter(library.declaration(node).role.is_scored().then_some(node));
        let score = scores::score_with(library, project.users(), given, &theorem, &NoProgress)?;
        let expansion = theorem.iter().flat_map(|&node| scores::expansion(library, given, node));
        let vocabulary = terms(library, &scores::vocabulary(library, given, node));
        Ok(Explanation {
            basis: &self.basis,
            name: library.name(node),
            theorem: score.first().map(|score| self.record(score)),
            significance: score.first().map(|score| score.significance_parts),
            expansion: terms(library, &Vec::from_iter(expansion)),
            description_length: vocabulary.last().map_or(0, |term| term.total),
            vocabulary,
            module: project.module_name(library.module_of(node)),
            line: library.declaration(node).line,
            marks: Marks::of(library, node),
        })
    }
}
