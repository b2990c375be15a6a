//! The scores of a newly proved theorem, with everything that was there before it as given.

use interesting_scoring::scores::interestingness;
use interesting_scoring::source::own_lines;

/// V, L and I of a theorem that a search has proved.
#[derive(Clone, Copy)]
pub struct NewTheoremScores {
    /// V: the own lines of the theorem and of the new lemmas under it.
    pub proof_lines: u32,
    /// L: the length of the statement and of the new definitions under it.
    pub description_length: u32,
    /// I.
    pub interestingness: f64,
}

impl NewTheoremScores {
    /// `proofs` holds the text of the theorem's proof, and once, that of each new lemma under it.
    pub fn new<'a>(proofs: impl IntoIterator<Item = &'a str>, description_length: u32) -> Self {
        let proof_lines = proofs.into_iter().map(own_lines).sum();
        let interestingness = interestingness(proof_lines, description_length);
        Self { proof_lines, description_length, interestingness }
    }
}
