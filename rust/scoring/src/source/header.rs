//! Classifies the text before a declaration's name.

use super::lexer::{Kind, tokens};

/// The words that may stand before a declaration's keyword.
pub const MODIFIERS: [&str; 10] = [
    "private",
    "public",
    "protected",
    "noncomputable",
    "unsafe",
    "partial",
    "nonrec",
    "meta",
    "scoped",
    "local",
];

/// What kind of declaration a name belongs to, judging by the text before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Header {
    /// The name follows a keyword: `theorem`, `def`, or one that a library added, like `lemma`.
    Declaration,
    /// The name follows `alias`.
    Alias,
    /// There is no keyword, or the name is in brackets, as it is in an attribute.
    None,
}

/// Classifies `before`: the text from the start of a declaration to its name.
pub fn header(before: &str) -> Header {
    let (mut keyword, mut depth) = (None, 0_usize);
    for token in tokens(before) {
        match token.kind {
            Kind::Open => depth += 1,
            Kind::Close => depth = depth.saturating_sub(1),
            Kind::Word if depth == 0 && !MODIFIERS.contains(&token.text) => {
                keyword = Some(token.text);
            }
            _ => {}
        }
    }
    match keyword {
        Some("alias") => Header::Alias,
        Some(_) if depth == 0 => Header::Declaration,
        _ => Header::None,
    }
}

/// `text` without a leading `(priority := …)`, which an instance has before its name.
pub fn without_priority(text: &str) -> &str {
    let rest = text.trim_start().strip_prefix("(priority").and_then(|rest| rest.split_once(')'));
    rest.map_or(text, |(_, after)| after)
}
