//! Cuts a file into its commands, by keywords and layout, since no parser knows its notation.

use super::header::MODIFIERS;
use super::lexer::{Kind, Token, tokens};

/// The keywords that a name follows. No term holds one, so they start a command wherever they are.
pub const DECLARING: [&str; 12] = [
    "theorem",
    "lemma",
    "alias",
    "instance",
    "def",
    "abbrev",
    "irreducible_def",
    "opaque",
    "axiom",
    "structure",
    "class",
    "inductive",
];

const SCOPING: [&str; 8] =
    ["namespace", "section", "end", "mutual", "variable", "include", "omit", "example"];

/// These go on with a declaration, even at the margin.
const CONTINUING: [&str; 8] = [
    "by",
    "where",
    "with",
    "extends",
    "deriving",
    "termination_by",
    "decreasing_by",
    "partial_fixpoint",
];

/// No command ends in one of these.
const EXPECTING: [&str; 12] = [":=", "by", "=>", "↦", ":", ",", "where", "do", "→", "↔", "=", "<"];

/// One command.
#[derive(Clone, Copy, Debug, Default)]
pub struct Command<'a> {
    /// The line on which it starts, counted from 1.
    pub line: u32,
    /// Its attributes and modifiers.
    pub header: &'a str,
    /// Its first token after those.
    pub keyword: &'a str,
    /// The rest of it.
    pub body: &'a str,
    /// The column at which that starts.
    pub column: usize,
}

/// The command that is being read.
#[derive(Default)]
struct Open<'a> {
    line: u32,
    start: usize,
    indent: usize,
    keyword: Option<(Token<'a>, usize)>,
    previous: &'a str,
    /// Whether it has gone on at the margin, as an unindented proof does.
    flush: bool,
}

impl<'a> Open<'a> {
    fn close(self, text: &'a str, end: usize) -> Option<Command<'a>> {
        let (keyword, column) = self.keyword?;
        Some(Command {
            line: self.line,
            header: &text[self.start..keyword.start],
            keyword: keyword.text,
            body: &text[keyword.end()..end],
            column: column + keyword.text.chars().count(),
        })
    }

    /// Whether the first token of a line at the margin starts a command, though it is no keyword.
    fn ends_before(&mut self, token: &Token, after_blank: bool) -> bool {
        let could_start = token.kind == Kind::Word || token.text == "#";
        let goes_on = !could_start
            || CONTINUING.contains(&token.text)
            || EXPECTING.contains(&self.previous)
            || self.flush && !after_blank;
        self.flush |= goes_on && token.text != "|";
        !goes_on
    }
}

/// The commands of `text`.
pub fn commands(text: &str) -> Vec<Command<'_>> {
    let (mut all, mut open) = (Vec::new(), Open { line: 1, ..Open::default() });
    let (mut line, mut column, mut breaks, mut indent) = (1, 0, 1, 0);
    let (mut depth, mut quoted) = (0_usize, false);
    for token in tokens(text) {
        let Token { kind, text: word, start } = token;
        if !token.is_trivia() {
            let before = &text[..start];
            let is_word = kind == Kind::Word && !before.ends_with(['.', '`']);
            let is_header = is_word && MODIFIERS.contains(&word) || text[start..].starts_with("@[");
            let is_keyword = is_word && (DECLARING.contains(&word) || SCOPING.contains(&word));
            if breaks > 0 {
                indent = column;
            }
            // A library's notation may leave a bracket open.
            if column == 0 && is_keyword && !quoted {
                depth = 0;
            }
            let starts = depth == 0
                && open.keyword.is_some()
                && !["class", "deriving"].contains(&open.previous)
                && (is_keyword
                    || breaks > 0
                        && column <= open.indent
                        && (is_header || open.ends_before(&token, breaks > 1))
                    || is_header && leads_to_declaration(&text[start..]));
            if starts {
                let next = Open { line, start, indent, ..Open::default() };
                all.extend(std::mem::replace(&mut open, next).close(text, start));
            } else if open.previous.is_empty() {
                (open.line, open.start, open.indent) = (line, start, indent);
            }
            if depth == 0 && open.keyword.is_none() && !is_header && open.previous != "@" {
                open.keyword = Some((token, column));
            }
            match kind {
                Kind::Open if depth == 0 => (depth, quoted) = (1, before.ends_with('`')),
                Kind::Open => depth += 1,
                Kind::Close => depth = depth.saturating_sub(1),
                _ => {}
            }
            (open.previous, breaks) = (word, 0);
        }
        let inside = word.bytes().filter(|&byte| byte == b'\n').count();
        line += inside as u32;
        breaks += if token.is_trivia() { inside } else { 0 };
        match word.rfind('\n') {
            Some(end) => column = word[end + 1..].chars().count(),
            None => column += word.chars().count(),
        }
    }
    all.extend(open.close(text, text.len()));
    all
}

/// Whether the attributes and modifiers that `text` starts with are a declaration's, and not those
/// of a field or of a `where` helper.
fn leads_to_declaration(text: &str) -> bool {
    /// No header is longer, and looking further could take quadratic time.
    const MOST_TOKENS: usize = 256;
    let mut depth = 0_usize;
    let mut outside = tokens(text).take(MOST_TOKENS).filter(|token| {
        depth += usize::from(token.kind == Kind::Open);
        let is_outside = depth == 0 && !token.is_trivia();
        depth = depth.saturating_sub(usize::from(token.kind == Kind::Close));
        is_outside && token.text != "@" && !MODIFIERS.contains(&token.text)
    });
    outside.next().is_some_and(|token| DECLARING.contains(&token.text))
}
