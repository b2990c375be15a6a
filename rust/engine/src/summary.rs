//! Scores in a few lines, for a reader who pays for each: the main results, and one theorem's score.

use std::cmp::Reverse;

use interesting_base::progress::Progress;
use interesting_project::MainResult;
use interesting_scoring::record::Marks;
use interesting_scoring::scores::{self, Given, Score, Step};

use crate::error::Result;
use crate::view::View;

/// How many of the terms of V and of L a summary has.
const LARGEST_TERMS: usize = 5;

/// The scores of a theorem or a definition, with their largest terms.
pub struct Summary<'a> {
    /// The declaration's name.
    pub name: &'a str,
    /// What must be shown with the name.
    pub marks: Marks,
    /// The theorem's scores. A definition has none.
    pub score: Option<Score>,
    /// L.
    pub description_length: u32,
    /// The theorems with the most lines in V, each with those lines.
    pub longest_proofs: Vec<(&'a str, u32)>,
    /// The declarations with the most characters in L, each with its S.
    pub longest_definitions: Vec<(&'a str, u32)>,
}

impl<'a> View<'a> {
    /// The main results of the preferred modules, the most significant first.
    pub fn main_results(&self, progress: &dyn Progress) -> Result<Vec<MainResult>> {
        let (library, given) = (self.scope.library, &Given::new(self.scope.library, &[]));
        let theorems = scores::theorems(library, self.scope.preferred, false);
        let scored = scores::score_with(library, self.users, given, &theorems, progress)?;
        Ok(MainResult::among(library, self.users, given, &scored))
    }

    /// The summary of the theorem or definition `name`.
    pub fn summary(&self, name: &str, progress: &dyn Progress) -> Result<Summary<'a>> {
        let (library, node) = (self.scope.library, self.scope.subject(name)?);
        let given = &Given::new(library, &[]);
        let theorem = Vec::from_iter(library.declaration(node).role.is_scored().then_some(node));
        let expansion = theorem.iter().flat_map(|&node| scores::expansion(library, given, node));
        let vocabulary = scores::vocabulary(library, given, node);
        let largest = |mut steps: Vec<Step>| {
            steps.sort_by_key(|step| Reverse(step.cost));
            steps
                .iter()
                .take(LARGEST_TERMS)
                .map(|step| (library.name(step.node), step.cost))
                .collect()
        };
        Ok(Summary {
            name: library.name(node),
            marks: Marks::of(library, node),
            score: scores::score_with(library, self.users, given, &theorem, progress)?.pop(),
            description_length: vocabulary.iter().map(|step| step.cost).sum(),
            longest_proofs: largest(expansion.collect()),
            longest_definitions: largest(vocabulary),
        })
    }
}
