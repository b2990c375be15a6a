//! Shortens a declaration's signature to the part that says the most.

use super::lexer::{Kind, tokens};

/// At most `max_chars` characters of the one-line `signature`: without implicit binders and a
/// definition's value, and with as many of the last explicit binders as fit before the type.
pub fn shorten_signature(signature: &str, max_chars: usize) -> String {
    let (mut binders, mut depth, mut open) = (Vec::new(), 0_usize, 0);
    let (mut colon, mut end) = (None, signature.len());
    for token in tokens(signature) {
        match (token.kind, token.text, depth) {
            (Kind::Open, _, 0) => (depth, open) = (1, token.start),
            (Kind::Open, ..) => depth += 1,
            (Kind::Close, ")", 1) if colon.is_none() => {
                depth = 0;
                binders.push(&signature[open..token.end()]);
            }
            (Kind::Close, ..) => depth = depth.saturating_sub(1),
            (_, ":", 0) => colon = colon.or(Some(token.start)),
            (_, ":=" | "where", 0) => {
                end = token.start;
                break;
            }
            _ => {}
        }
    }
    let result_type = signature[colon.unwrap_or(end)..end].trim_end();
    let mut length = result_type.chars().count();
    let fitting = binders.iter().rev().take_while(|binder| {
        length += binder.chars().count() + 1;
        length <= max_chars
    });
    let first = binders.len() - fitting.count();
    let parts = binders[first..].iter().flat_map(|&binder| [binder, " "]).chain([result_type]);
    parts.flat_map(str::chars).take(max_chars).collect()
}

/// The one-line `statement` of a theorem, without the implicit and instance binders before its colon.
pub fn without_implicit_binders(statement: &str) -> String {
    let (mut kept, mut depth, mut open) = (String::new(), 0_usize, 0);
    for token in tokens(statement).filter(|token| !token.is_trivia()) {
        match (token.kind, depth) {
            (Kind::Open, 0) => (depth, open) = (1, token.start),
            (Kind::Open, _) => depth += 1,
            (_, 0) => return kept + &statement[token.start..],
            (Kind::Close, 1) if token.text == ")" => {
                depth = 0;
                kept.extend([&statement[open..token.end()], " "]);
            }
            (Kind::Close, _) => depth -= 1,
            _ => {}
        }
    }
    statement.into()
}
