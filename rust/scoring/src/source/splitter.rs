//! Splits the theorems of one file, by what Lean's parser has found or else by the scanner.

use std::cell::Cell;
use std::ops::Range;

use super::split::{Split, split};

/// A file's text, and what is known of where its proofs start.
pub struct Splitter<'a> {
    text: &'a str,
    /// The sorted offsets at which Lean's parser has found a proof's `:=`, `where` or first `|`.
    proof_starts: Vec<usize>,
    has_guessed: Cell<bool>,
}

impl<'a> Splitter<'a> {
    /// A splitter that relies on the scanner alone.
    pub fn new(text: &'a str) -> Self {
        Self::parsed(text, Vec::new())
    }

    /// A splitter that knows the offsets in bytes at which the proofs of `text` start.
    pub fn parsed(text: &'a str, proof_starts: Vec<usize>) -> Self {
        Self { text, proof_starts, has_guessed: Cell::new(false) }
    }

    /// The file's text.
    pub fn text(&self) -> &'a str {
        self.text
    }

    /// Whether the scanner was unsure of some split so far, so that Lean's parser is worth asking.
    pub fn has_guessed(&self) -> bool {
        self.has_guessed.get()
    }

    /// The offsets of `part` in the file.
    fn range_of(&self, part: &str) -> Range<usize> {
        let start = part.as_ptr().addr().wrapping_sub(self.text.as_ptr().addr());
        start..start.saturating_add(part.len())
    }

    /// Splits `after`, the part of the file that follows a theorem's name, and starts at `column`.
    pub fn split(&self, after: &'a str, column: usize) -> Option<Split<'a>> {
        let range = self.range_of(after);
        let next = self.proof_starts.partition_point(|&start| start < range.start);
        let parsed = self.proof_starts.get(next).filter(|start| range.contains(start));
        if let Some((statement, rest)) =
            parsed.and_then(|start| after.split_at_checked(start - range.start))
        {
            let proof = [":=", "where"].iter().find_map(|opener| rest.strip_prefix(opener));
            return Some(Split { statement, proof: proof.unwrap_or(rest), is_sure: true });
        }
        split(after, column).inspect(|split| self.has_guessed.update(|had| had || !split.is_sure))
    }
}
