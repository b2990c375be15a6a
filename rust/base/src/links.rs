//! Builds the URLs of source files.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

/// The characters that are percent-encoded in a path.
const ESCAPED_IN_PATH: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_').remove(b'~');

/// `path`, percent-encoded for use in a URL.
pub fn encode(path: &str) -> String {
    let path = path.replace(std::path::MAIN_SEPARATOR, "/");
    utf8_percent_encode(&path, ESCAPED_IN_PATH).to_string()
}

/// The URL of `file` under `base`, or `None` if it would lead outside `base`.
pub fn under(base: &str, file: &str) -> Option<String> {
    let file = encode(file);
    let is_inside = file.split('/').all(|part| !["", ".."].contains(&part));
    is_inside.then(|| format!("{}/{file}", base.trim_end_matches('/')))
}

/// Validates the base URL that a user gave for the sources, so that a link to it cannot run a
/// script.
pub fn parse_base(base: &str) -> Result<String, &'static str> {
    let is_plain = !base.contains(|c: char| c.is_whitespace() || "<>()\"\\|".contains(c));
    let has_known_scheme = ["https://", "http://", "file://"].iter().any(|s| base.starts_with(s));
    (is_plain && has_known_scheme)
        .then(|| base.to_owned())
        .ok_or("expected a URL such as https://…")
}

/// The `file://` URL of `path`.
pub fn file(path: &std::path::Path) -> String {
    let path = encode(&path.components().collect::<std::path::PathBuf>().to_string_lossy());
    // The colon after a drive letter must not be encoded.
    format!("file:///{}", path.trim_start_matches('/').replacen("%3A", ":", cfg!(windows).into()))
}
