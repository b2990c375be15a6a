//! Decides which blocks of a text are statements: those under a label such as "Conjecture 2", or
//! else its sections, its list items, its paragraphs or its lines.

use std::sync::LazyLock;

use regex::Regex;

use super::block::{Block, Kind};
use super::entry::{Entry, MAX_STATEMENTS};
use super::label::{Label, is_labelled, is_named, names_a_statement};
use crate::hardness::pattern::pattern;

/// Matches the start of a proof, remark or similar block, which ends the statement before it.
static AFTER_STATEMENT: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"^[*_]*(?:Proof|Remark|Note|Example|Definition|Source|Status)s?[\s\d.]*[.:*_(]")
});

/// The entry that starts in `first` with the text `own`, and goes on with the body of `more`.
fn entry(first: &Block, id: &str, own: Option<&str>, more: &[Block]) -> Entry {
    let more = body(more);
    let text = Vec::from_iter(own.into_iter().chain(more.iter().map(|block| &*block.text)));
    let lines = first.line..more.last().unwrap_or(first).lines().end;
    Entry::on_lines(lines, text.join("\n\n").trim())
        .with_default_id(id.trim_matches(['*', '_', ' ']))
}

/// `blocks`, up to the first heading or match of [`AFTER_STATEMENT`].
fn body(blocks: &[Block]) -> &[Block] {
    let is_body = |block: &&Block| !block.is_heading() && !AFTER_STATEMENT.is_match(&block.text);
    &blocks[..blocks.iter().take_while(is_body).count()]
}

/// Whether the writer marks statements with formal labels, so that the other text is none.
pub fn has_labels(blocks: &[Block]) -> bool {
    blocks.iter().any(|block| block.kind != Kind::Item && Label::formal(&block.text).is_some())
}

pub fn entries(blocks: &[Block]) -> Vec<Entry> {
    if has_labels(blocks) {
        let starts = |block: &Block| is_labelled(&block.text) || block.is_heading();
        let parts = Vec::from_iter(blocks.chunk_by(|_, next| !starts(next)));
        let is_followed =
            |index: usize| parts.get(index + 1).is_some_and(|next| !next[0].is_heading());
        // A heading such as "Goldbach's conjecture" is a label, unless its section has its own.
        let is_statement = |&(index, part): &(usize, &&[Block])| {
            is_labelled(&part[0].text)
                || (part[0].kind != Kind::Heading(1)
                    && part[0].is_heading()
                    && names_a_statement(&part[0].text)
                    && !body(&part[1..]).is_empty()
                    && !is_followed(index))
        };
        let statements = parts.iter().enumerate().filter(is_statement).take(MAX_STATEMENTS + 1);
        return statements.map(|(_, part)| labelled(part)).collect();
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
            _ if rest.iter().any(|b| b.kind == Kind::Paragraph && is_labelled(&b.text)) => {
                let parts = rest.chunk_by(|_, next| !has_name(next));
                entries
                    .extend(parts.filter(|part| has_name(&part[0])).map(labelled).take(remaining));
            }
            Some(Kind::Paragraph) if !is_top && !rest[0].is_introduction() => {
                entries.push(entry(&section[0], &section[0].text, None, rest));
            }
            _ if items().next().is_some() => entries.extend(items().take(remaining)),
            _ if sections.len() > 1 && !rest[0].is_introduction() => {}
            _ => {
                let lines = Vec::from_iter(rest.iter().flat_map(Block::split_at_lines));
                let parts = lines.chunk_by(Block::is_continued_by);
                let parts = parts.filter(|part| part.len() > 1 || !part[0].is_introduction());
                entries.extend(parts.take(remaining).map(|part| named(&part[0], &part[1..])));
            }
        }
    }
    entries
}

/// Whether `block` starts with a label or a bold name, and is no proof or remark.
fn has_name(block: &Block) -> bool {
    is_named(&block.text) && !AFTER_STATEMENT.is_match(&block.text)
}

/// The statement that the first of `blocks` labels. Under a heading, all of the section belongs to
/// it; in running text, only its own paragraph does, with its formulas and its list.
fn labelled(blocks: &[Block]) -> Entry {
    let (first, rest) = (&blocks[0], &blocks[1..]);
    let is_bare = Label::any(&first.text).length == first.text.len();
    match first.kind {
        Kind::Heading(_) if !body(rest).is_empty() => entry(first, &first.text, None, rest),
        Kind::Heading(_) | Kind::Item => named(first, &[]),
        Kind::Paragraph => {
            let joins =
                |a: &Block, b: &Block| a.is_continued_by(b) || (is_bare && a.line == first.line);
            named(first, blocks.chunk_by(joins).next().map_or(&[], |joined| &joined[1..]))
        }
    }
}

/// The entry for a list item or a paragraph. A label or bold name at its start becomes the id.
fn named(first: &Block, more: &[Block]) -> Entry {
    let label = Label::any(&first.text);
    entry(first, &label.id, Some(&first.text[label.length..]), more)
}
