//! Finds tags, code blocks and JSON among whatever else a model has written.

use interesting_search::tags::CLOSE;
use serde::de::DeserializeOwned;

const FENCE: &str = "```";

/// How many `{` are tried as the start of the JSON. The limit keeps the search from being
/// quadratic.
const MAX_BRACES_TRIED: usize = 512;

/// The text after the last `<<<END>>>`. If that tag is inside a code block, the block is reopened.
pub fn after_tags(text: &str) -> String {
    let (before, after) = text.rsplit_once(CLOSE).unwrap_or(("", text));
    format!("{}{after}", FENCE.repeat(before.matches(FENCE).count() % 2))
}

/// The code blocks of `text`, or all of `text` if it has none. If `is_truncated`, only closed
/// blocks count. Unlike in CommonMark, a fence may open or close in the middle of a line.
pub fn code_blocks(text: &str, is_truncated: bool) -> Vec<&str> {
    let pieces: Vec<_> = text.split(FENCE).collect();
    let complete = &pieces[..pieces.len() - usize::from(is_truncated)];
    if pieces.len() == 1 {
        return complete.to_vec();
    }
    let blocks = complete.iter().skip(1).step_by(2).map(|block| {
        let (first, rest) = block.split_once(char::is_whitespace).unwrap_or((block, ""));
        let is_language = ["lean", "lean4", "text"].contains(&first.to_lowercase().as_str());
        if is_language { rest } else { block }
    });
    blocks.filter(|block| !block.trim().is_empty()).collect()
}

/// The last JSON object in `text` that can be read as a `T`.
pub fn last_json<T: DeserializeOwned>(text: &str) -> Result<T, &'static str> {
    let mut starts = text.rmatch_indices('{').take(MAX_BRACES_TRIED);
    let found = starts.find_map(|(start, _)| {
        serde_json::Deserializer::from_str(&text[start..]).into_iter().next()?.ok()
    });
    found.ok_or("lacks the JSON object that was asked for")
}
