//! The entries of a file, with the text that is in none of them.

use std::ops::Range;

use super::entry::Entry;

/// The entries of a file, and the lines that they leave out.
pub struct Notes {
    pub entries: Vec<Entry>,
    /// The numbers of the lines of each passage that is in no entry, in order.
    pub left_out: Vec<Range<usize>>,
}

impl Notes {
    /// `texts` are the lines of each piece of text in the file. A piece is in an entry or in none.
    pub fn new(mut entries: Vec<Entry>, texts: impl IntoIterator<Item = Range<usize>>) -> Self {
        entries.sort_by_key(|entry| entry.lines.start);
        let mut texts = Vec::from_iter(texts);
        texts.sort_by_key(|lines| lines.start);
        let (mut left_out, mut previous) = (Vec::<Range<usize>>::new(), None);
        for lines in texts {
            let before = entries.partition_point(|entry| entry.lines.start <= lines.start);
            if entries[..before].last().is_some_and(|entry| entry.lines.contains(&lines.start)) {
                continue;
            }
            match left_out.last_mut() {
                Some(passage) if previous == Some(before) => passage.end = lines.end,
                _ => left_out.push(lines),
            }
            previous = Some(before);
        }
        Self { entries, left_out }
    }
}

impl From<Vec<Entry>> for Notes {
    fn from(entries: Vec<Entry>) -> Self {
        Self { entries, left_out: Vec::new() }
    }
}
