//! Normalises source text, so that comments and layout make no difference.

use super::lexer::{Kind, tokens};

/// Tokens with two spellings. Normalising replaces the first by the second.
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
pub fn collapse_whitespace(text: &str, mut emit: impl FnMut(char)) {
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

/// `text` on one line, without comments. A literal keeps its spaces, and shows a line break as `\n`.
pub fn one_line(text: &str) -> String {
    let (mut line, mut gap) = (String::new(), false);
    for token in tokens(text).filter(|token| token.kind != Kind::Comment) {
        if token.kind == Kind::Space {
            gap = !line.is_empty();
        } else {
            line.extend(std::mem::take(&mut gap).then_some(' '));
            line.push_str(&token.text.replace('\n', "\\n"));
        }
    }
    line
}

/// The identifiers and keywords of `text`.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    tokens(text).filter(|token| token.kind == Kind::Word).map(|token| token.text)
}

/// Whether `text` has no token but identifiers and keywords.
pub fn is_only_words(text: &str) -> bool {
    tokens(text).all(|token| token.kind == Kind::Word || token.is_trivia())
}

/// A form of `text` that no reformatting changes. A `;` between tactics counts as a line break.
pub fn normalise(text: &str) -> String {
    let is_word_char = |c: char| c.is_alphanumeric() || "_'!?«»".contains(c);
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
        if is_apart && normal.ends_with(is_word_char) && (word.starts_with(is_word_char) || is_dot)
        {
            normal.push(' ');
        }
        normal.push_str(word);
        gap = false;
    }
    normal
}
