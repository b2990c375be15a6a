//! What a reader takes from a declaration: its docstring, and its statement without the clutter.

use rustc_hash::FxHashMap;

use super::lexer::{Kind, tokens};

/// The inside of each docstring of `text`, by the line of what it documents, counted from 1.
pub fn docstrings(text: &str) -> FxHashMap<u32, &str> {
    let (mut all, mut line, mut waiting) = (FxHashMap::default(), 1, None);
    for token in tokens(text) {
        if !token.is_trivia() {
            waiting.take().map(|inside| all.entry(line).or_insert(inside));
        } else if let Some(rest) = token.text.strip_prefix("/--") {
            waiting = rest.strip_suffix("-/").map(str::trim);
        }
        line += token.text.matches('\n').count() as u32;
    }
    all
}

/// At most `most` characters of the one-line `signature`: without implicit binders and a definition's
/// value, and with as many of the last explicit binders as fit before the type.
pub fn gist(signature: &str, most: usize) -> String {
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
    let claim = signature[colon.unwrap_or(end)..end].trim_end();
    let mut length = claim.chars().count();
    let fitting = binders.iter().rev().take_while(|binder| {
        length += binder.chars().count() + 1;
        length <= most
    });
    let first = binders.len() - fitting.count();
    let parts = binders[first..].iter().flat_map(|&binder| [binder, " "]).chain([claim]);
    parts.flat_map(str::chars).take(most).collect()
}
