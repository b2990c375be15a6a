//! Positions as Lean's language server counts them, and their byte offsets.

/// A line counted from 0, and a column in UTF-16 units.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position {
    /// The line, counted from 0.
    pub line: u32,
    /// The column in UTF-16 units, counted from 0.
    pub column: u32,
}

/// The text from `start` up to `end`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Span {
    /// The first position in the span.
    pub start: Position,
    /// The first position after the span.
    pub end: Position,
}

/// Converts positions in a text to byte offsets.
pub struct Lines {
    /// The start of each line, in UTF-16 units.
    starts: Vec<usize>,
    /// For each character wider than a byte: its end in UTF-16 units and in bytes.
    wide: Vec<(usize, usize)>,
    /// The length of the text, in UTF-16 units.
    len: usize,
}

impl Lines {
    /// Indexes `text`.
    pub fn new(text: &str) -> Self {
        let (mut starts, mut wide, mut units) = (vec![0], vec![(0, 0)], 0);
        for (offset, c) in text.char_indices() {
            units += c.len_utf16();
            if c == '\n' {
                starts.push(units);
            } else if !c.is_ascii() {
                wide.push((units, offset + c.len_utf8()));
            }
        }
        Self { starts, wide, len: units }
    }

    /// The byte offset of `position`, if its line has such a column.
    pub fn offset(&self, position: Position) -> Option<usize> {
        let line = position.line as usize;
        let units = self.starts.get(line)? + position.column as usize;
        let line_end = self.starts.get(line + 1).map_or(self.len, |next| next - 1);
        let (wide_units, wide_bytes) = self.wide[self.wide.partition_point(|w| w.0 <= units) - 1];
        (units <= line_end).then_some(wide_bytes + units - wide_units)
    }
}
