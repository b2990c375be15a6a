//! Source text without its layout.

use super::lexer::{Kind, tokens};

/// Two spellings of one token, the second of which is kept.
const SYNONYMS: [(&str, &str); 13] = [
    ("λ", "fun"),
    ("↦", "=>"),
    ("←", "<-"),
    ("→", "->"),
    ("↔", "<->"),
    ("≤", "<="),
    ("≥", ">="),
    ("$", "<|"),
    ("∧", "/\\"),
    ("∨", "\\/"),
    ("·", "."),
    ("forall", "∀"),
    ("exists", "∃"),
];

/// Emits `text` with comments dropped, each run of whitespace made one space, and the ends trimmed.
pub fn squeeze(text: &str, mut emit: impl FnMut(char)) {
    let (mut started, mut gap) = (false, false);
    let kept = tokens(text).filter(|token| token.kind != Kind::Comment);
    for c in kept.flat_map(|token| token.text.chars()) {
        if c.is_ascii_whitespace() {
            gap = started;
        } else {
            std::mem::take(&mut gap).then(|| emit(' '));
            emit(c);
            started = true;
        }
    }
}

/// `text` as S counts it.
pub fn one_line(text: &str) -> String {
    let mut line = String::new();
    squeeze(text, |c| line.push(c));
    line
}

/// The identifiers and keywords of `text`.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    tokens(text).filter(|token| token.kind == Kind::Word).map(|token| token.text)
}

/// What is left of `text` by any reformatting. A `;` between tactics counts as a line break.
pub fn normal(text: &str) -> String {
    let joins = |c: char| c.is_alphanumeric() || "_'!?«»".contains(c);
    let (mut normal, mut gap) = (String::new(), false);
    for token in tokens(text) {
        if token.is_trivia() || token.text == ";" && !normal.ends_with('<') {
            gap = true;
            continue;
        }
        let synonym = SYNONYMS.iter().find(|pair| pair.0 == token.text);
        let word = synonym.map_or(token.text, |pair| pair.1);
        // `f x` is not `fx`, nor is `f .x` the same as `f.x`.
        let is_apart = gap || synonym.is_some() || normal.ends_with("fun");
        let is_dot = token.text == "." && text[token.end()..].starts_with(char::is_alphabetic);
        if is_apart && normal.ends_with(joins) && (word.starts_with(joins) || is_dot) {
            normal.push(' ');
        }
        normal.push_str(word);
        gap = false;
    }
    normal
}
