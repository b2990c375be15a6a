//! Splits Markdown into blocks, and reads its tables. Texts are slices of the source, since
//! rendering would remove the backslashes, asterisks and underscores of LaTeX.

use std::sync::LazyLock;

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};
use regex::{Captures, Regex};

use super::block::{Block, Kind};
use super::entry::{Entry, MAX_STATEMENTS, is_plainly_statement_key, is_statement_key};
use super::label::{is_callout, is_labelled};
use super::lines::Lines;
use super::notes::Notes;
use super::prose;
use crate::hardness::pattern::pattern;

/// Matches a displayed or inline formula. A match has no blank line and no second opening
/// delimiter, which keeps the search linear when delimiters are left unclosed.
static MATHEMATICS: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"\$\$(?:[^$\n]|\n[^$\n])*\n?\$\$|\\\[(?:\n?(?:[^\\\n]|\\[^\[\n]))*?\n?\\\]|\\\((?:[^\\\n]|\\[^(\n])*?\\\)|\$[^$\s](?:[^$\n]*[^$\s])?\$",
    )
});

static QUOTED: LazyLock<Regex> = LazyLock::new(|| pattern(r"\n[ \t]*(?:> ?)+"));

pub fn notes(text: &str) -> Notes {
    // Mask the formulas, so that a `|` or `-` in one is not parsed as Markdown. The mask has the
    // same length, so offsets stay valid.
    let masked = MATHEMATICS.replace_all(text, |found: &Captures| "x".repeat(found[0].len()));
    let lines = Lines::new(text);
    // `rows` has each row's entry, and whether its table is plainly one of statements.
    let (mut blocks, mut rows, mut other_texts) = (Vec::new(), Vec::new(), Vec::new());
    let (mut names, mut cells, mut cells_end) = (Vec::new(), Vec::new(), 0);
    let (mut items, mut quotes, mut callout_end) = (0, 0, 0);
    let options = Options::ENABLE_TABLES | Options::ENABLE_YAML_STYLE_METADATA_BLOCKS;
    for (event, range) in Parser::new_ext(&masked, options).into_offset_iter() {
        let source = text.get(range.clone()).unwrap_or_default();
        let mut block = |kind, source: &str| {
            let text = if quotes > 0 { QUOTED.replace_all(source, "\n") } else { source.into() };
            let block = Block { kind, line: lines.of(&range).start, text: text.trim().into() };
            blocks.extend(block.split_at_labels());
        };
        match event {
            _ if range.start < callout_end => {}
            Event::Start(Tag::Item) => {
                if items == 0 {
                    let text = source.trim_start().split_once(char::is_whitespace);
                    block(Kind::Item, text.unwrap_or_default().1);
                }
                items += 1;
            }
            Event::End(TagEnd::Item) => items -= 1,
            _ if items > 0 => {}
            Event::Start(Tag::BlockQuote(_)) => {
                let inside = source.trim_start_matches([' ', '>']);
                if is_callout(inside) {
                    block(Kind::Paragraph, &QUOTED.replace_all(inside, "\n"));
                    callout_end = range.end;
                } else {
                    quotes += 1;
                }
            }
            Event::End(TagEnd::BlockQuote(_)) => quotes -= 1,
            Event::Start(Tag::Paragraph) => block(Kind::Paragraph, source),
            Event::Start(Tag::Heading { level, .. }) => {
                let title = source.lines().next().unwrap_or_default();
                block(Kind::Heading(level as u8), title.trim().trim_matches('#'));
            }
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(language)))
                if ["math", "latex", "tex"].contains(&&*language) =>
            {
                let formula = source.split_once('\n').unwrap_or_default().1;
                block(
                    Kind::Paragraph,
                    &format!("$${}$$", formula.trim_end_matches(['`', '~', '\n'])),
                );
            }
            Event::Start(Tag::CodeBlock(_) | Tag::HtmlBlock) => other_texts.push(lines.of(&range)),
            Event::Start(Tag::TableCell) => {
                cells.push(source.trim().replace(r"\|", "|"));
                cells_end = range.end;
            }
            Event::End(TagEnd::TableHead) => names = std::mem::take(&mut cells),
            Event::End(TagEnd::TableRow) => {
                let cells = std::mem::take(&mut cells);
                let is_wanted = names.iter().any(|name| is_statement_key(name));
                if cells.iter().all(String::is_empty) {
                    continue;
                }
                let lines = lines.of(&range);
                other_texts.push(lines.clone());
                if is_wanted && rows.len() <= MAX_STATEMENTS {
                    let mut row =
                        Entry::new(format!("line {}", lines.start), names.iter().zip(cells));
                    row.lines = lines;
                    // The parser drops the cells that the header has no name for.
                    let rest = text.get(cells_end..range.end).unwrap_or_default();
                    row.syntax_error = rest.contains(char::is_alphanumeric).then(|| {
                        r"it has more cells than the header. Write a bar in a text as \|".into()
                    });
                    rows.push((row, names.iter().any(|name| is_plainly_statement_key(name))));
                }
            }
            _ => {}
        }
    }
    let has_labels = blocks.iter().any(|block| !block.is_heading() && is_labelled(&block.text))
        || prose::has_labels(&blocks);
    let rows = rows.into_iter().filter(|&(_, is_plain)| is_plain || !has_labels);
    let mut entries = Vec::from_iter(rows.map(|(row, _)| row));
    if has_labels || entries.is_empty() {
        entries.extend(prose::entries(&blocks));
    }
    let prose = blocks.iter().filter(|block| !block.is_heading()).flat_map(Block::split_at_lines);
    Notes::new(entries, prose.map(|block| block.lines()).chain(other_texts))
}
