//! Keeps credentials out of whatever a server sends back.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

const MASK: &str = "[hidden]";
const QUOTED: usize = 300;
const RESERVED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.').remove(b'~');

/// Local servers are given placeholders such as `none` or `x`, which occur in Lean by chance.
const SHORTEST_IN_REPLY: usize = 8;

/// Each credential in each spelling that a server may echo, longest first.
#[derive(Default)]
pub struct Secrets(Vec<String>);

impl Secrets {
    pub fn add(&mut self, secret: &str) {
        if secret.is_empty() {
            return;
        }
        let json = secret.replace('\\', r"\\").replace('"', "\\\"");
        let url = utf8_percent_encode(secret, RESERVED).to_string();
        self.0.extend([secret.to_owned(), json.replace('/', r"\/"), json, url]);
        self.0.sort_by(|a, b| b.len().cmp(&a.len()).then(a.cmp(b)));
        self.0.dedup();
    }

    /// A model's text without credentials.
    pub fn hide(&self, reply: &str) -> String {
        self.mask(reply, SHORTEST_IN_REPLY)
    }

    /// A server's words as one short line that is safe to print.
    pub fn quote(&self, words: &str) -> String {
        // Shortening first could leave half of a key.
        let masked = self.mask(words, 0).replace(char::is_control, " ");
        let line = masked.split_whitespace().collect::<Vec<_>>().join(" ");
        super::prompt::clip(line.trim_end_matches('.'), QUOTED).into_owned()
    }

    fn mask(&self, text: &str, shortest: usize) -> String {
        let secrets = self.0.iter().filter(|secret| secret.len() >= shortest);
        secrets.fold(text.to_owned(), |text, secret| text.replace(secret, MASK))
    }
}
