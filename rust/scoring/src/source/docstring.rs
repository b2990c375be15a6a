//! Finds the docstrings of a file.

use rustc_hash::FxHashMap;

use super::lexer::tokens;

/// The content of each module docstring of `text`, with the line on which it starts, counted from 1.
pub fn module_docstrings(text: &str) -> Vec<(u32, &str)> {
    let (mut all, mut line) = (Vec::new(), 1);
    for token in tokens(text) {
        let content = token.text.strip_prefix("/-!").and_then(|rest| rest.strip_suffix("-/"));
        all.extend(content.map(|content| (line, content)));
        line += token.text.matches('\n').count() as u32;
    }
    all
}

/// The content of each docstring of `text`, by the line of what it documents, counted from 1.
pub fn docstrings(text: &str) -> FxHashMap<u32, &str> {
    let (mut all, mut line, mut pending) = (FxHashMap::default(), 1, None);
    for token in tokens(text) {
        if !token.is_trivia() {
            pending.take().map(|content| all.entry(line).or_insert(content));
        } else if let Some(rest) = token.text.strip_prefix("/--") {
            pending = rest.strip_suffix("-/").map(str::trim);
        }
        line += token.text.matches('\n').count() as u32;
    }
    all
}
