//! Decides which blocks of a text are statements: those under a label such as "Conjecture 2", or
//! else its sections, its list items or its paragraphs.

use std::sync::LazyLock;

use regex::Regex;

use super::entry::{Entry, MAX_STATEMENTS};
use crate::hardness::pattern::pattern;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Heading(u8),
    Paragraph,
    Item,
}

pub struct Block {
    pub kind: Kind,
    pub line: usize,
    pub text: String,
}

/// Matches a statement's label, such as "**Conjecture 2.1 (Goldbach).**", but not running text such
/// as "Conjecture 2 implies…".
static LABEL: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?x)^[*_]*
        ((?:Conjecture|Theorem|Lemma|Proposition|Corollary|Problem|Question|Claim|Hypothesis)
          (?:\s+(?:[A-Z]\.?)?\d+(?:\.\d+)*[a-z]?|\s+[A-Z]\b)?)
        (?:[*_]*\s*\(([^()\n]*)\))?
        (?:[.:]?[*_]+[.:]?(?:\s+|$)|[.:](?:\s+|$)|\s+[-–—]\s+|\s*\n|$)",
    )
});

/// Matches the start of a proof, remark or similar block, which ends the statement before it.
static AFTER_STATEMENT: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"^[*_]*(?:Proof|Remark|Note|Example|Definition|Source|Status)s?[\s\d.]*[.:*_(]")
});

/// Matches an optional task-list checkbox, and then an optional bold name, as in "**Goldbach**: …".
static NAMED: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"^(?:\[[ xX]\]\s+)?(?:\*\*([^*\n]+?)(?:[.:]\*\*|\*\*\s*[-.:–—])\s+)?")
});

fn entry<'a>(line: usize, id: &str, parts: impl IntoIterator<Item = &'a str>) -> Entry {
    let text = Vec::from_iter(parts).join("\n\n");
    Entry::bare(format!("line {line}"), &text).with_default_id(id.trim_matches(['*', '_', ' ']))
}

/// The texts of `blocks`, up to the first heading or match of [`AFTER_STATEMENT`].
fn body(blocks: &[Block]) -> impl Iterator<Item = &str> {
    let is_body = |block: &&Block| !block.is_heading() && !AFTER_STATEMENT.is_match(&block.text);
    blocks.iter().take_while(is_body).map(|block| block.text.as_str())
}

impl Block {
    fn is_heading(&self) -> bool {
        matches!(self.kind, Kind::Heading(_))
    }

    /// Whether `next` continues this block's sentence, as around a displayed formula.
    fn is_continued_by(&self, next: &Self) -> bool {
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
}

pub fn entries(blocks: &[Block]) -> Vec<Entry> {
    let is_labelled = |block: &Block| block.kind != Kind::Item && LABEL.is_match(&block.text);
    if blocks.iter().any(is_labelled) {
        let parts = blocks.chunk_by(|_, next| !is_labelled(next));
        return parts.filter_map(labelled).take(MAX_STATEMENTS + 1).collect();
    }
    let level = |block: &Block| block.is_heading().then_some(block.kind);
    let mut levels = blocks.iter().filter_map(level);
    // The first heading is the title if no other has its level. The text under it is a preface.
    let has_title = levels.next().is_some_and(|first| levels.all(|other| other != first));
    let sections = Vec::from_iter(blocks.chunk_by(|_, next| !next.is_heading()));
    let mut entries = Vec::new();
    for (index, &section) in sections.iter().enumerate() {
        let is_top = !section[0].is_heading() || (has_title && index == 0);
        let rest = &section[usize::from(section[0].is_heading())..];
        let items = || rest.iter().filter(|block| block.kind == Kind::Item).map(|b| named(b, &[]));
        let remaining = (MAX_STATEMENTS + 1).saturating_sub(entries.len());
        match rest.first().map(|first| first.kind) {
            None => {}
            Some(Kind::Paragraph) if !is_top => {
                entries.push(entry(section[0].line, &section[0].text, body(rest)));
            }
            _ if items().next().is_some() => entries.extend(items().take(remaining)),
            _ if sections.len() > 1 => {}
            _ => {
                let paragraphs = rest.chunk_by(Block::is_continued_by).take(remaining);
                entries.extend(paragraphs.map(|parts| named(&parts[0], &parts[1..])));
            }
        }
    }
    entries
}

/// The statement that the first of `blocks` labels. Under a heading, all of the section belongs to
/// it; in running text, only its own paragraph does, with its formulas and its list.
fn labelled(blocks: &[Block]) -> Option<Entry> {
    let (first, rest) = blocks.split_first()?;
    let label = LABEL.captures(&first.text).filter(|_| first.kind != Kind::Item)?;
    let own = &first.text[label[0].len()..];
    if first.is_heading() {
        return Some(match body(rest).next() {
            Some(_) => entry(first.line, &first.text, body(rest)),
            None => entry(first.line, &id(&label), [own]),
        });
    }
    let joins =
        |a: &Block, b: &Block| a.is_continued_by(b) || (own.is_empty() && a.line == first.line);
    let more = body(&blocks.chunk_by(joins).next()?[1..]);
    Some(entry(first.line, &id(&label), [own].into_iter().chain(more)))
}

fn id(label: &regex::Captures) -> String {
    label.get(2).map_or(label[1].into(), |name| format!("{} ({})", &label[1], name.as_str()))
}

/// The entry for a list item or a paragraph. A label or bold name at its start becomes the id.
fn named(first: &Block, more: &[Block]) -> Entry {
    let label = LABEL.captures(&first.text).map(|label| (label[0].len(), id(&label)));
    let name = || {
        let found = NAMED.captures(&first.text)?;
        Some((found[0].len(), found.get(1).map_or("", |name| name.as_str()).into()))
    };
    let (skipped, id) = label.or_else(name).unwrap_or_default();
    entry(first.line, &id, [&first.text[skipped..]].into_iter().chain(body(more)))
}
