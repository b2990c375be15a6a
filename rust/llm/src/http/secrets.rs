//! Hides credentials in whatever a server sends back.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use crate::text::truncate;

const MASK: &str = "[hidden]";
const MAX_QUOTED_BYTES: usize = 300;
const URL_RESERVED: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.').remove(b'~');

/// A shorter credential is not hidden in a model's reply. Local servers are given placeholder keys
/// such as `none` or `x`, which also occur in Lean code.
const MIN_BYTES_IN_REPLY: usize = 8;

/// The credentials to hide, in each spelling that a server may echo, longest first.
#[derive(Default)]
pub struct Secrets(Vec<String>);

impl Secrets {
    /// Adds `secret`, as it is and as JSON and URLs escape it.
    pub fn add(&mut self, secret: &str) {
        if secret.is_empty() {
            return;
        }
        let json = secret.replace('\\', r"\\").replace('"', "\\\"");
        let url = utf8_percent_encode(secret, URL_RESERVED).to_string();
        self.0.extend([secret.to_owned(), json.replace('/', r"\/"), json, url]);
        self.0.sort_by(|a, b| b.len().cmp(&a.len()).then(a.cmp(b)));
        self.0.dedup();
    }

    /// A model's `reply`, with each credential of 8 bytes or more replaced by `[hidden]`.
    pub fn hide(&self, reply: &str) -> String {
        self.mask(reply, MIN_BYTES_IN_REPLY)
    }

    /// A server's `message` as one short line, without credentials or control characters.
    pub fn quote(&self, message: &str) -> String {
        // Shortening first could leave half of a key.
        let masked = self.mask(message, 0).replace(char::is_control, " ");
        let line = masked.split_whitespace().collect::<Vec<_>>().join(" ");
        truncate(line.trim_end_matches('.'), MAX_QUOTED_BYTES).into_owned()
    }

    fn mask(&self, text: &str, min_bytes: usize) -> String {
        let secrets = self.0.iter().filter(|secret| secret.len() >= min_bytes);
        secrets.fold(text.to_owned(), |text, secret| text.replace(secret, MASK))
    }
}
