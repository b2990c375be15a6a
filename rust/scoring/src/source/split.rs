//! Finds where a theorem's statement ends and its proof begins.

use rustc_hash::FxHashSet;

use super::commands::DECLARATION_KEYWORDS;
use super::lexer::{Kind, Token, tokens};

/// The keywords to which the next `:=` belongs, so that it does not start the proof.
const LET_KEYWORDS: [&str; 9] =
    ["let", "have", "letI", "haveI", "let_fun", "let_delayed", "let_tmp", "let_expr", "obtain"];

/// The other keywords after which a proof can have a `:=`.
const PROOF_KEYWORDS: [&str; 7] =
    ["by", "calc", "do", "where", "with", "suffices", "decreasing_by"];

/// The tokens after which an element of a `do` block can start on the same line.
const ELEMENT_STARTS: [&str; 5] = ["do", ";", "then", "else", "=>"];

/// The two halves of what follows a theorem's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Split<'a> {
    /// The binders and the type.
    pub statement: &'a str,
    /// What follows `:=` or `where`, or starts at the first `|`.
    pub proof: &'a str,
    /// False if the statement may hold a `do` block's or a notation's own `:=`, `where` or `|`.
    pub is_sure: bool,
}

/// The unfinished constructs of the statement, outside all brackets.
#[derive(Default)]
struct State<'a> {
    /// How many `let`s still wait for their value.
    pending_lets: usize,
    /// The column of the first alternative of each `match` or `fun` that can take another.
    alternatives: Vec<usize>,
    /// A bar that starts the proof if `=>` follows, and whether it starts its line.
    bar: Option<(usize, bool)>,
    previous: &'a str,
    /// The variables that a `let mut` has declared.
    mutable: FxHashSet<&'a str>,
    /// Whether the words that follow are those of a `let mut`'s pattern.
    declares_mutable: bool,
    /// The first word of the current element of a `do` block, once it has one.
    element_head: Option<&'a str>,
}

impl<'a> State<'a> {
    /// Follows the elements of a `do` block as far as `token`, which is not in a comment.
    fn read_element(&mut self, token: Token<'a>, starts_line: bool, depth: usize) {
        if depth == 0 && (starts_line || ELEMENT_STARTS.contains(&self.previous)) {
            self.element_head = None;
        }
        match (token.kind, token.text) {
            (_, "mut") => self.declares_mutable = true,
            (Kind::Word, name) => {
                self.mutable.extend(self.declares_mutable.then_some(name));
                self.element_head.get_or_insert(name);
            }
            (_, ":" | ":=" | "←" | "<-") => self.declares_mutable = false,
            _ => {}
        }
    }

    /// Whether a `:=` here gives a mutable variable a new value. `rest` is the text after it.
    fn is_reassignment(&self, rest: &str) -> bool {
        let next = tokens(rest).find(|token| !token.is_trivia());
        self.element_head.is_some_and(|name| self.mutable.contains(name))
            && next.is_some_and(|token| token.text != "by")
    }

    /// Handles a `|` at the offset `at` that has a space before it. `spaced` is whether one follows
    /// too.
    fn read_bar(&mut self, at: usize, column: usize, starts_line: bool, spaced: bool) {
        while self.alternatives.last().is_some_and(|&first| column < first) {
            self.alternatives.pop();
        }
        if ["with", "fun", "λ"].contains(&self.previous) {
            self.alternatives.push(column);
        } else if !self.alternatives.is_empty() {
        } else if self.pending_lets > 0 && spaced {
            self.pending_lets -= 1;
            self.alternatives.push(column);
        } else if self
            .bar
            .is_none_or(|(_, earlier_starts_line)| starts_line && !earlier_starts_line)
        {
            self.bar = Some((at, starts_line));
        }
    }
}

/// Whether the line that `rest` starts has a `:=`. A `where` or `|` there may belong to a notation.
fn line_has_assignment(rest: &str) -> bool {
    rest.lines().next().is_some_and(|line| line.contains(":="))
}

/// Whether `rest` has a `:=` and a value outside brackets, before any word to which that could
/// belong. No proof starts so, and an earlier `:=` then belongs to a notation in the statement.
fn has_bare_assignment(rest: &str) -> bool {
    let mut depth = 0_usize;
    for Token { kind, text: word, start } in tokens(rest) {
        match kind {
            Kind::Open => depth += 1,
            Kind::Close => depth = depth.saturating_sub(1),
            _ if depth > 0 => {}
            _ if word == ":=" => return !rest[start + word.len()..].trim_start().is_empty(),
            _ if LET_KEYWORDS.contains(&word) || PROOF_KEYWORDS.contains(&word) => return false,
            _ if DECLARATION_KEYWORDS.contains(&word) || word == "example" => return false,
            _ => {}
        }
    }
    false
}

/// Splits `text`, which follows a theorem's name and starts at `column`. There is no split if it
/// holds no proof.
pub fn split(text: &str, mut column: usize) -> Option<Split<'_>> {
    let at = |end: usize, start: usize, is_sure: bool| Split {
        statement: &text[..end],
        proof: &text[start..],
        is_sure,
    };
    // Whether the statement so far has no `do` block, and no `:=` but those of its `let`s.
    let mut is_plain = true;
    let (mut state, mut depth, mut starts_line) = (State::default(), 0_usize, false);
    let mut last_assignment = None;
    for token in tokens(text) {
        let Token { start, text: word, .. } = token;
        let before = text[..start].chars().next_back().unwrap_or(' ');
        let after = text[token.end()..].chars().next().unwrap_or(' ');
        if !token.is_trivia() {
            state.read_element(token, starts_line, depth);
        }
        match (token.kind, word) {
            (Kind::Open, _) => depth += 1,
            (Kind::Close, _) => depth = depth.saturating_sub(1),
            _ if depth > 0 || token.is_trivia() => {}
            (Kind::Word, _) if matches!(before, '.' | '`') => {}
            (_, ":=")
                if state.pending_lets == 0
                    && !state.is_reassignment(&text[token.end()..])
                    && !has_bare_assignment(&text[token.end()..]) =>
            {
                return Some(at(start, token.end(), is_plain));
            }
            (_, "where") => {
                return Some(at(start, token.end(), !line_has_assignment(&text[start..])));
            }
            (_, "do") => is_plain = false,
            (_, ":=" | "←" | "<-") => {
                is_plain &= word != ":=" || state.pending_lets > 0;
                state.pending_lets = state.pending_lets.saturating_sub(1);
                last_assignment =
                    (word == ":=").then(|| at(start, token.end(), false)).or(last_assignment);
            }
            (_, "=>" | "↦") => {
                if let Some((bar, _)) = state.bar {
                    return Some(at(bar, bar, is_plain && !line_has_assignment(&text[bar..])));
                }
            }
            (_, "fun" | "λ") => state.bar = None,
            (_, "|") if before == '<' || after == '>' => {}
            // This closes `|x|`.
            (_, "|") if !before.is_ascii_whitespace() && state.previous != "with" => {
                state.bar = None
            }
            (_, "|") if after != '|' => {
                state.read_bar(start, column, starts_line, after.is_ascii_whitespace());
            }
            (Kind::Word, _) if LET_KEYWORDS.contains(&word) => state.pending_lets += 1,
            _ => {}
        }
        match word.rfind('\n') {
            Some(end) => (column, starts_line) = (word[end + 1..].chars().count(), true),
            None => column += word.chars().count(),
        }
        if !token.is_trivia() {
            (state.previous, starts_line) = (word, false);
        }
    }
    // If the last `:=` was mistaken for that of a `let` or a reassignment, it starts the proof.
    last_assignment
}
