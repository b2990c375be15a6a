//! A block of prose, and the splitting of a paragraph that holds several statements.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use super::label::{is_callout, is_labelled, is_named};
use crate::hardness::pattern::pattern;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Heading(u8),
    Paragraph,
    Item,
}

#[derive(Clone)]
pub struct Block {
    pub kind: Kind,
    /// The number of the block's first line.
    pub line: usize,
    pub text: String,
}

/// Matches the start of a sentence that needs the one before it.
static FOLLOWS: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?x)^(?:Then|Thus|Hence|So|Here|Moreover|Furthermore|Also|And|But|Equivalently|However
        |In\ (?:particular|fact|other\ words)|More\ (?:precisely|generally)|That\ is|This|These)\b",
    )
});

/// Matches the start of a sentence that needs the one after it.
static PREPARES: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^(?:Let|Suppose|Assume|Define|Denote|Fix|Write|Consider)\b"));

/// Matches a line that introduces several statements.
static INTRODUCES: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?i)\b(?:conjectures|problems|questions|ideas)\b[^\n]*:$"));

fn ends_sentence(line: &str) -> bool {
    line.trim_end_matches([' ', '$', '*', '_', ')']).ends_with(['.', '?', '!'])
}

impl Block {
    pub fn is_heading(&self) -> bool {
        matches!(self.kind, Kind::Heading(_))
    }

    /// The numbers of the block's lines.
    pub fn lines(&self) -> Range<usize> {
        self.line..self.line + self.text.lines().count().max(1)
    }

    /// Whether `next` continues this block's sentence, as around a displayed formula.
    pub fn is_continued_by(&self, next: &Self) -> bool {
        let is_formula = |text: &str| ["$$", r"\[", r"\begin"].iter().any(|s| text.starts_with(s));
        let is_open = self.text.ends_with("$$") || self.text.ends_with(r"\]");
        match next.kind {
            Kind::Heading(_) => false,
            Kind::Item => self.kind == Kind::Item || self.text.ends_with(':'),
            Kind::Paragraph => {
                is_formula(&next.text)
                    || ((is_open || self.kind == Kind::Item)
                        && next.text.starts_with(char::is_lowercase))
            }
        }
    }

    /// Whether this block only introduces statements, as "Some conjectures:" does.
    pub fn is_introduction(&self) -> bool {
        !self.text.contains('\n') && INTRODUCES.is_match(&self.text)
    }

    /// This block, cut between each two lines that `is_cut`.
    fn split(&self, is_cut: impl Fn(&str, &str) -> bool) -> Vec<Self> {
        if self.kind != Kind::Paragraph || is_callout(&self.text) {
            return vec![self.clone()];
        }
        let (lines, mut line) = (Vec::from_iter(self.text.lines()), self.line);
        let part = |lines: &[&str]| {
            line += lines.len();
            Self { kind: self.kind, line: line - lines.len(), text: lines.join("\n").trim().into() }
        };
        lines.chunk_by(|a, b| !is_cut(a.trim(), b.trim())).map(part).collect()
    }

    /// This block, cut before each line that starts with a label. A sentence that is wrapped
    /// before "Theorem 2." stays whole.
    pub fn split_at_labels(&self) -> Vec<Self> {
        self.split(|a, b| {
            is_labelled(b)
                && (b.starts_with('*') || is_labelled(a) || ends_sentence(a) || a.ends_with(':'))
        })
    }

    /// This block's statements, if it has one on each line. Wrapped text stays whole: some line of
    /// it starts inside a sentence.
    pub fn split_at_lines(&self) -> Vec<Self> {
        let lines = self.text.lines().map(str::trim).skip_while(|line| INTRODUCES.is_match(line));
        let lines = Vec::from_iter(lines);
        let has_stops = lines.iter().any(|line| ends_sentence(line));
        let is_boundary = |a: &str, b: &str| {
            if has_stops {
                ends_sentence(a) && !b.starts_with(char::is_lowercase)
            } else {
                let is_open = a.ends_with([',', ':', ';']) || b.starts_with(['$', '\\']);
                !is_open && (b.starts_with(char::is_uppercase) || is_named(b))
            }
        };
        let is_a_list = lines.windows(2).all(|pair| is_boundary(pair[0], pair[1]));
        let has_name = is_named(&self.text);
        let are_independent = |a: &str, b: &str| !PREPARES.is_match(a) && !FOLLOWS.is_match(b);
        self.split(|a, b| is_a_list && ((!has_name && are_independent(a, b)) || is_named(b)))
    }
}
