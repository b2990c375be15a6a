//! Splits Markdown into blocks, and reads its tables. Texts are slices of the source, since
//! rendering would remove the backslashes, asterisks and underscores of LaTeX.

use std::ops::Range;
use std::sync::LazyLock;

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};
use regex::{Captures, Regex};

use super::entry::{Entry, MAX_STATEMENTS, is_statement_key};
use super::prose::{self, Block, Kind};
use crate::hardness::pattern::pattern;

/// Matches a displayed or inline formula. A match has no blank line and no second opening
/// delimiter, which keeps the search linear when delimiters are left unclosed.
static MATHEMATICS: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"\$\$(?:[^$\n]|\n[^$\n])*\n?\$\$|\\\[(?:\n?(?:[^\\\n]|\\[^\[\n]))*?\n?\\\]|\\\((?:[^\\\n]|\\[^(\n])*?\\\)|\$[^$\s](?:[^$\n]*[^$\s])?\$",
    )
});

static QUOTED: LazyLock<Regex> = LazyLock::new(|| pattern(r"\n[ \t]*(?:> ?)+"));

pub fn entries(text: &str) -> Vec<Entry> {
    // Mask the formulas, so that a `|` or `-` in one is not parsed as Markdown. The mask has the
    // same length, so offsets stay valid.
    let masked = MATHEMATICS.replace_all(text, |found: &Captures| "x".repeat(found[0].len()));
    let breaks = Vec::from_iter(text.match_indices('\n').map(|found| found.0));
    let line = |range: &Range<usize>| 1 + breaks.partition_point(|&at| at < range.start);
    let (mut blocks, mut entries) = (Vec::new(), Vec::new());
    let (mut names, mut cells, mut cells_end) = (Vec::new(), Vec::new(), 0);
    let (mut items, mut quotes) = (0, 0);
    let options = Options::ENABLE_TABLES | Options::ENABLE_YAML_STYLE_METADATA_BLOCKS;
    for (event, range) in Parser::new_ext(&masked, options).into_offset_iter() {
        let source = text.get(range.clone()).unwrap_or_default();
        let mut block = |kind, source: &str| {
            let text = if quotes > 0 { QUOTED.replace_all(source, "\n") } else { source.into() };
            blocks.push(Block { kind, line: line(&range), text: text.trim().into() });
        };
        match event {
            Event::Start(Tag::Item) => {
                if items == 0 {
                    let text = source.trim_start().split_once(char::is_whitespace);
                    block(Kind::Item, text.unwrap_or_default().1);
                }
                items += 1;
            }
            Event::End(TagEnd::Item) => items -= 1,
            _ if items > 0 => {}
            Event::Start(Tag::BlockQuote(_)) => quotes += 1,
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
            Event::Start(Tag::TableCell) => {
                cells.push(source.trim().replace(r"\|", "|"));
                cells_end = range.end;
            }
            Event::End(TagEnd::TableHead) => names = std::mem::take(&mut cells),
            Event::End(TagEnd::TableRow) => {
                let cells = std::mem::take(&mut cells);
                let is_wanted = names.iter().any(|name| is_statement_key(name));
                if is_wanted
                    && entries.len() <= MAX_STATEMENTS
                    && cells.iter().any(|c| !c.is_empty())
                {
                    let mut row =
                        Entry::new(format!("line {}", line(&range)), names.iter().zip(cells));
                    // The parser drops the cells that the header has no name for.
                    let rest = text.get(cells_end..range.end).unwrap_or_default();
                    row.syntax_error = rest.contains(char::is_alphanumeric).then(|| {
                        r"it has more cells than the header. Write a bar in a text as \|".into()
                    });
                    entries.push(row);
                }
            }
            _ => {}
        }
    }
    if entries.is_empty() { prose::entries(&blocks) } else { entries }
}
