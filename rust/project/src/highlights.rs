//! Picks the main results among scored theorems.

use interesting_base::progress::Progress;
use interesting_scoring::library::Library;
use interesting_scoring::scores::{self, Column, Given, Score, Users};
use rustc_hash::FxHashMap;

use crate::error::Result;
use crate::project::Project;

/// A result, in the most significant of its forms.
pub struct MainResult {
    /// The theorem that stands for the result.
    pub score: Score,
    /// The other forms, the most significant first.
    pub variants: Vec<Score>,
}

impl MainResult {
    /// The results among `theorems`, which have these `users` and were scored with `given`, the
    /// most significant first.
    pub fn among(library: &Library, users: &Users, given: &Given, theorems: &[Score]) -> Vec<Self> {
        let mut theorems =
            Vec::from_iter(theorems.iter().copied().filter(|s| s.significance > 0.0));
        scores::rank(library, &mut theorems, Column::Significance);
        let heads = scores::group_variants(library, users, given, &theorems);
        let mut variants = FxHashMap::<u32, Vec<Score>>::default();
        let rows = || theorems.iter().zip(&heads).zip(0..);
        for ((&score, &head), _) in rows().filter(|&((_, &head), row)| head != row) {
            variants.entry(head).or_default().push(score);
        }
        let result = |((&score, _), row): ((&Score, _), u32)| MainResult {
            score,
            variants: variants.remove(&row).unwrap_or_default(),
        };
        rows().filter(|&((_, &head), row)| head == row).map(result).collect()
    }
}

impl Project {
    /// The results among `theorems`, which were scored with `given`, the most significant first.
    pub fn main_results(&self, given: &Given, theorems: &[Score]) -> Vec<MainResult> {
        MainResult::among(self.library(), self.users(), given, theorems)
    }

    /// The statement of each of `results`: its source, or else the form that Lean prints.
    pub fn statements_of(
        &self,
        results: &[MainResult],
        progress: &dyn Progress,
    ) -> Result<Vec<String>> {
        let nodes = Vec::from_iter(results.iter().map(|result| result.score.node));
        let mut texts = self.source_texts(&nodes)?;
        let missing =
            Vec::from_iter(nodes.iter().copied().filter(|node| !texts.contains_key(node)));
        if !missing.is_empty() {
            texts.extend(self.printed_texts(&missing, progress)?);
        }
        Ok(nodes.iter().map(|node| texts.remove(node).unwrap_or_default()).collect())
    }
}
