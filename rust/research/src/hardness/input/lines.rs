//! Finds the line numbers of a part of a text.

use std::ops::Range;

/// The offsets of a text's line breaks.
pub struct Lines(Vec<usize>);

impl Lines {
    pub fn new(text: &str) -> Self {
        Self(text.match_indices('\n').map(|found| found.0).collect())
    }

    /// The numbers, from 1, of the lines that the bytes `range` are on.
    pub fn of(&self, range: &Range<usize>) -> Range<usize> {
        let line = |offset| 1 + self.0.partition_point(|&at| at < offset);
        line(range.start)..line(range.end.saturating_sub(1).max(range.start)) + 1
    }
}
