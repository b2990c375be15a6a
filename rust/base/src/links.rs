//! Addresses of lines of source.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

const IN_PATH: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_').remove(b'~');

/// `path` as a part of a URL.
pub fn encode(path: &str) -> String {
    let path = path.replace(std::path::MAIN_SEPARATOR, "/");
    utf8_percent_encode(&path, IN_PATH).to_string()
}

/// The address of `file` under `base`, unless it would lead out of it.
pub fn under(base: &str, file: &str) -> Option<String> {
    let file = encode(file);
    let stays = file.split('/').all(|part| !["", ".."].contains(&part));
    stays.then(|| format!("{}/{file}", base.trim_end_matches('/')))
}

/// Accepts the address that a user gave for the sources, if a link to it can run nothing.
pub fn parse_base(base: &str) -> Result<String, &'static str> {
    let is_plain = !base.contains(|c: char| c.is_whitespace() || "<>()\"\\|".contains(c));
    let is_known = ["https://", "http://", "file://"].iter().any(|s| base.starts_with(s));
    (is_plain && is_known).then(|| base.to_owned()).ok_or("expected a URL such as https://…")
}

/// The address of a file on this machine.
pub fn file(path: &std::path::Path) -> String {
    let path = encode(&path.components().collect::<std::path::PathBuf>().to_string_lossy());
    // The colon after a drive's letter must stand as it is.
    format!("file:///{}", path.trim_start_matches('/').replacen("%3A", ":", cfg!(windows).into()))
}
