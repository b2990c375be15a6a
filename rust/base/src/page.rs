//! Puts data into one of the HTML pages of `web/dist`.

use std::io::{self, Write};

use serde::Serialize;

/// The placeholder for the data in a page.
const PLACEHOLDER: &str = "\"REPORT_DATA\"";

/// Writes `page` to `out`, with `data` as JSON in the place of its placeholder.
pub fn fill(page: &str, data: &impl Serialize, out: &mut dyn Write) -> io::Result<()> {
    let (before, after) = page.split_once(PLACEHOLDER).unwrap_or((page, ""));
    // With no `<` in the JSON, no name can end the element that holds it.
    let data = serde_json::to_string(data)?.replace('<', r"\u003c");
    [before, &data, after].iter().try_for_each(|part| out.write_all(part.as_bytes()))
}
