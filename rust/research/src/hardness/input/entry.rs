//! One entry of an input file, in any format: its fields under normalised keys, and its validation.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;
use serde_json::Value;

use crate::hardness::notation::normalize_notation;
use crate::hardness::pattern::pattern;

/// The maximum number of statements in one run.
pub const MAX_STATEMENTS: usize = 10_000;

/// The accepted names of a statement's key or column, in order of priority.
const STATEMENT_KEYS: [&str; 5] = ["statement", "informalstatement", "conjecture", "claim", "text"];
const ID_KEYS: [&str; 4] = ["id", "name", "title", "label"];

/// The maximum length of a statement, in bytes.
const MAX_STATEMENT_BYTES: usize = 100_000;

/// Matches the control characters that result when JSON has `\frac`, `\beta`, `\theta` or `\rho`
/// with a single backslash.
static UNESCAPED_LATEX: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"[\x08\x0c][a-z]|\t(?:heta|imes|ext\{|ilde|frac)|\r(?:ho|ight)"));

/// An entry that should hold a statement.
pub struct Entry {
    /// The entry's position in its file, such as `line 3`.
    pub place: String,
    /// The numbers of the entry's lines, if it stands in prose.
    pub(super) lines: Range<usize>,
    fields: Vec<(String, Value)>,
    /// The syntax error in the entry, if it has one.
    pub(super) syntax_error: Option<String>,
}

/// Normalises a key or a column heading, so that `Theta 1` and `θ₁` both become `theta1`.
fn normalize_key(key: &str) -> String {
    let digit = |mark| "₀₁₂₃₄₅₆₇₈₉".chars().zip('0'..).find(|p| p.0 == mark).map_or(mark, |p| p.1);
    let key = key.to_lowercase().replace('θ', "theta");
    key.chars().map(digit).filter(|mark| mark.is_alphanumeric()).collect()
}

pub fn is_statement_key(key: &str) -> bool {
    STATEMENT_KEYS.contains(&normalize_key(key).as_str())
}

/// Whether a column called `key` can only hold statements. One called `text` may hold anything.
pub fn is_plainly_statement_key(key: &str) -> bool {
    is_statement_key(key) && normalize_key(key) != "text"
}

impl Entry {
    pub(super) fn new<K: AsRef<str>, V: Into<Value>>(
        place: String,
        fields: impl IntoIterator<Item = (K, V)>,
    ) -> Self {
        let fields =
            fields.into_iter().map(|(key, value)| (normalize_key(key.as_ref()), value.into()));
        Self { place, lines: 0..0, fields: fields.collect(), syntax_error: None }
    }

    /// An entry that has only a statement.
    pub(super) fn bare(place: String, statement: &str) -> Self {
        Self::new(place, [(STATEMENT_KEYS[0], statement)])
    }

    /// An entry that has only a statement, on the `lines` of a text in prose.
    pub(super) fn on_lines(lines: Range<usize>, statement: &str) -> Self {
        let entry = Self::bare(format!("line {}", lines.start), statement);
        Self { lines, ..entry }
    }

    pub(super) fn malformed(place: String, reason: String) -> Self {
        Self { place, lines: 0..0, fields: Vec::new(), syntax_error: Some(reason) }
    }

    /// Gives the entry the id `id`, unless it already has one.
    pub(super) fn with_default_id(mut self, id: &str) -> Self {
        if self.id().is_none() {
            self.fields.insert(0, (ID_KEYS[0].into(), id.into()));
        }
        self
    }

    /// The field `key`.
    pub fn get(&self, key: &str) -> Option<&Value> {
        self.fields.iter().find(|field| field.0 == key).map(|field| &field.1)
    }

    /// `value` as text: a string without its quotes, or else JSON.
    pub fn value_text(value: &Value) -> String {
        value.as_str().map_or_else(|| value.to_string(), |text| text.trim().into())
    }

    /// The field `key` as text, unless it is blank.
    pub fn text(&self, key: &str) -> Option<String> {
        self.get(key)
            .filter(|value| !value.is_null())
            .map(Self::value_text)
            .filter(|t| !t.is_empty())
    }

    /// The entry's id in its file, which is a string or a number.
    pub fn id(&self) -> Option<Value> {
        // If there is a `statement` field, a `conjecture` field holds the name.
        let beside = self.get(STATEMENT_KEYS[0]).map(|_| "conjecture");
        ID_KEYS.into_iter().chain(beside).find_map(|key| match self.get(key)? {
            number @ Value::Number(_) => Some(number.clone()),
            _ => self.text(key).map(Value::from),
        })
    }

    /// The entry's statement, or why it has no valid one.
    pub fn statement(&self) -> Result<String, String> {
        if let Some(syntax_error) = &self.syntax_error {
            return Err(syntax_error.clone());
        }
        let key = STATEMENT_KEYS.into_iter().find(|key| self.get(key).is_some());
        let text = match key.and_then(|key| self.get(key)).ok_or("it has no `statement`")? {
            Value::String(text) => text,
            Value::Null => "",
            _ => return Err("its statement is not a text".into()),
        };
        let is_named = |field: &&(String, Value)| Some(field.0.as_str()) == key;
        let has_invalid_utf8 =
            |value: &Value| value.as_str().is_some_and(|t| t.contains('\u{fffd}'));
        Err(if self.fields.iter().filter(is_named).count() > 1 {
            "it has two statements. Rename one of the columns or keys"
        } else if self.fields.iter().any(|field| has_invalid_utf8(&field.1)) {
            "it is not UTF-8. Save the file as UTF-8"
        } else if text.len() > MAX_STATEMENT_BYTES {
            "its statement is longer than 100 kB, which is the limit"
        } else if UNESCAPED_LATEX.is_match(text) {
            r"a backslash of its LaTeX became a control character. In JSON, write \\ for each"
        } else if !normalize_notation(text).contains(char::is_alphanumeric) {
            "its statement is empty"
        } else {
            return Ok(text.trim().into());
        }
        .into())
    }
}
