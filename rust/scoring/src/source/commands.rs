//! Splits a file into commands by keywords and layout, since its notation is unknown here.

use super::header::MODIFIERS;
use super::lexer::{Kind, Token, tokens};

/// The keywords that a name follows. No term holds one, so they start a command wherever they are.
pub const DECLARATION_KEYWORDS: [&str; 12] = [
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

/// The keywords that declare no constant, and that start a command wherever they are.
const COMMAND_KEYWORDS: [&str; 8] =
    ["namespace", "section", "end", "mutual", "variable", "include", "omit", "example"];

/// The keywords that continue a declaration, even when they are not indented.
const CONTINUATION_KEYWORDS: [&str; 8] = [
    "by",
    "where",
    "with",
    "extends",
    "deriving",
    "termination_by",
    "decreasing_by",
    "partial_fixpoint",
];

/// The tokens that no command ends in.
const NON_FINAL_TOKENS: [&str; 12] =
    [":=", "by", "=>", "↦", ":", ",", "where", "do", "→", "↔", "=", "<"];

/// One command.
#[derive(Clone, Copy, Debug, Default)]
pub struct Command<'a> {
    /// The line on which the command starts, counted from 1.
    pub line: u32,
    /// The command's attributes and modifiers.
    pub header: &'a str,
    /// The first token after the header.
    pub keyword: &'a str,
    /// The text after the keyword.
    pub body: &'a str,
    /// The column at which the body starts.
    pub column: usize,
}

/// The command that is being read.
#[derive(Default)]
struct PartialCommand<'a> {
    line: u32,
    start: usize,
    indent: usize,
    /// The keyword and its column, once the header has ended.
    keyword: Option<(Token<'a>, usize)>,
    previous: &'a str,
    /// Whether the command has continued on a line without indentation, as some proofs do.
    is_unindented: bool,
}

impl<'a> PartialCommand<'a> {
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

    /// Whether `token`, which starts an unindented line and is not a keyword, starts a new command.
    fn ends_before(&mut self, token: &Token, after_blank: bool) -> bool {
        let could_start = token.kind == Kind::Word || token.text == "#";
        let continues = !could_start
            || CONTINUATION_KEYWORDS.contains(&token.text)
            || NON_FINAL_TOKENS.contains(&self.previous)
            || self.is_unindented && !after_blank;
        self.is_unindented |= continues && token.text != "|";
        !continues
    }
}

/// The commands of `text`.
pub fn commands(text: &str) -> Vec<Command<'_>> {
    let (mut all, mut current) =
        (Vec::new(), PartialCommand { line: 1, ..PartialCommand::default() });
    let (mut line, mut column, mut line_breaks, mut indent) = (1, 0, 1, 0);
    let (mut depth, mut quoted) = (0_usize, false);
    for token in tokens(text) {
        let Token { kind, text: word, start } = token;
        if !token.is_trivia() {
            let before = &text[..start];
            let is_word = kind == Kind::Word && !before.ends_with(['.', '`']);
            let is_header = is_word && MODIFIERS.contains(&word) || text[start..].starts_with("@[");
            let is_keyword = is_word
                && (DECLARATION_KEYWORDS.contains(&word) || COMMAND_KEYWORDS.contains(&word));
            if line_breaks > 0 {
                indent = column;
            }
            // A library's notation may leave a bracket open.
            if column == 0 && is_keyword && !quoted {
                depth = 0;
            }
            let starts = depth == 0
                && current.keyword.is_some()
                && !["class", "deriving"].contains(&current.previous)
                && (is_keyword
                    || line_breaks > 0
                        && column <= current.indent
                        && (is_header || current.ends_before(&token, line_breaks > 1))
                    || is_header && leads_to_declaration(&text[start..]));
            if starts {
                let next = PartialCommand { line, start, indent, ..PartialCommand::default() };
                all.extend(std::mem::replace(&mut current, next).close(text, start));
            } else if current.previous.is_empty() {
                (current.line, current.start, current.indent) = (line, start, indent);
            }
            if depth == 0 && current.keyword.is_none() && !is_header && current.previous != "@" {
                current.keyword = Some((token, column));
            }
            match kind {
                Kind::Open if depth == 0 => (depth, quoted) = (1, before.ends_with('`')),
                Kind::Open => depth += 1,
                Kind::Close => depth = depth.saturating_sub(1),
                _ => {}
            }
            (current.previous, line_breaks) = (word, 0);
        }
        let inside = word.bytes().filter(|&byte| byte == b'\n').count();
        line += inside as u32;
        line_breaks += if token.is_trivia() { inside } else { 0 };
        match word.rfind('\n') {
            Some(end) => column = word[end + 1..].chars().count(),
            None => column += word.chars().count(),
        }
    }
    all.extend(current.close(text, text.len()));
    all
}

/// Whether the attributes and modifiers that `text` starts with are a declaration's, and not those
/// of a field or of a `where` helper.
fn leads_to_declaration(text: &str) -> bool {
    /// No header is longer, and looking further could take quadratic time.
    const MAX_HEADER_TOKENS: usize = 256;
    let mut depth = 0_usize;
    let mut outside = tokens(text).take(MAX_HEADER_TOKENS).filter(|token| {
        depth += usize::from(token.kind == Kind::Open);
        let is_outside = depth == 0 && !token.is_trivia();
        depth = depth.saturating_sub(usize::from(token.kind == Kind::Close));
        is_outside && token.text != "@" && !MODIFIERS.contains(&token.text)
    });
    outside.next().is_some_and(|token| DECLARATION_KEYWORDS.contains(&token.text))
}
