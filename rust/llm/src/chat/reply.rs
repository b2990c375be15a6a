//! Finds tags, code blocks and JSON among whatever else a model has written.

use interesting_search::tags::CLOSE;
use serde::de::DeserializeOwned;

const FENCE: &str = "```";

/// Keeps the search for JSON from being quadratic.
const BRACES_TRIED: usize = 512;

pub struct Reply {
    pub text: String,
    /// Whether the model ran out of tokens.
    pub cut: bool,
}

/// What follows a model's reasoning. Its `<think>` may have been part of the chat template.
pub fn without_thoughts(text: &str) -> &str {
    let after = text.rsplit_once("</think>").map_or(text, |(_, after)| after);
    after.split_once("<think>").map_or(after, |(before, _)| before)
}

/// What follows the last tag. If that is inside a code block, the block is opened again.
pub fn after_tags(text: &str) -> String {
    let (before, after) = text.rsplit_once(CLOSE).unwrap_or(("", text));
    format!("{}{after}", FENCE.repeat(before.matches(FENCE).count() % 2))
}

/// The code blocks of `text`, or all of it if it has none. If it was `cut`, only closed blocks.
pub fn code(text: &str, cut: bool) -> Vec<&str> {
    let pieces: Vec<_> = text.split(FENCE).collect();
    let whole = &pieces[..pieces.len() - usize::from(cut)];
    if pieces.len() == 1 {
        return whole.to_vec();
    }
    let blocks = whole.iter().skip(1).step_by(2).map(|block| {
        let (first, rest) = block.split_once(char::is_whitespace).unwrap_or((block, ""));
        let is_language = ["lean", "lean4", "text"].contains(&first.to_lowercase().as_str());
        if is_language { rest } else { block }
    });
    blocks.filter(|block| !block.trim().is_empty()).collect()
}

/// The last JSON object in `text` that is a `T`.
pub fn json<T: DeserializeOwned>(text: &str) -> Result<T, &'static str> {
    let mut starts = text.rmatch_indices('{').take(BRACES_TRIED);
    let found = starts.find_map(|(start, _)| {
        serde_json::Deserializer::from_str(&text[start..]).into_iter().next()?.ok()
    });
    found.ok_or("lacks the JSON object that was asked for")
}
