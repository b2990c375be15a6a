//! Shortens text to a number of bytes, without cutting a character in two.

use std::borrow::Cow;

/// The longest prefix of `text` that has at most `max_bytes`.
pub fn prefix(text: &str, max_bytes: usize) -> &str {
    &text[..text.floor_char_boundary(max_bytes)]
}

/// `text` if it has at most `max_bytes`, or else its [`prefix`] and an ellipsis.
pub fn truncate(text: &str, max_bytes: usize) -> Cow<'_, str> {
    if text.len() <= max_bytes {
        text.into()
    } else {
        format!("{}…", prefix(text, max_bytes)).into()
    }
}
