//! One entry of a file in any form: its fields under tidied names, and its checks.

use std::sync::LazyLock;

use regex::Regex;
use serde_json::Value;

use crate::hardness::{pattern, plain};

/// What a statement's key or column may be called. The first that is there counts.
const STATEMENT: [&str; 5] = ["statement", "informalstatement", "conjecture", "claim", "text"];
const ID: [&str; 4] = ["id", "name", "title", "label"];

/// The most bytes in a statement.
const LONGEST: usize = 100_000;

/// What JSON makes of `\frac`, `\beta`, `\theta` or `\rho` with one backslash.
static SWALLOWED: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"[\x08\x0c][a-z]|\t(?:heta|imes|ext\{|ilde|frac)|\r(?:ho|ight)"));

/// An entry that should hold a statement.
pub struct Row {
    /// Where it stands in its file.
    pub place: String,
    fields: Vec<(String, Value)>,
    /// Why its fields cannot be trusted.
    pub(super) damage: Option<String>,
}

/// A key or heading without what varies from file to file: `Theta 1` and `θ₁` are `theta1`.
fn tidy(key: &str) -> String {
    let digit = |mark| "₀₁₂₃₄₅₆₇₈₉".chars().zip('0'..).find(|p| p.0 == mark).map_or(mark, |p| p.1);
    let key = key.to_lowercase().replace('θ', "theta");
    key.chars().map(digit).filter(|mark| mark.is_alphanumeric()).collect()
}

pub fn is_statement(key: &str) -> bool {
    STATEMENT.contains(&tidy(key).as_str())
}

impl Row {
    pub(super) fn new<K: AsRef<str>, V: Into<Value>>(
        place: String,
        fields: impl IntoIterator<Item = (K, V)>,
    ) -> Self {
        let fields = fields.into_iter().map(|(key, value)| (tidy(key.as_ref()), value.into()));
        Self { place, fields: fields.collect(), damage: None }
    }

    /// A row that is nothing but a statement.
    pub fn bare(place: String, statement: &str) -> Self {
        Self::new(place, [(STATEMENT[0], statement)])
    }

    pub(super) fn damaged(place: String, reason: String) -> Self {
        Self { place, fields: Vec::new(), damage: Some(reason) }
    }

    /// Calls it `id`, unless it has a name of its own.
    pub(super) fn or_called(mut self, id: &str) -> Self {
        if self.id().is_none() {
            self.fields.insert(0, (ID[0].into(), id.into()));
        }
        self
    }

    /// The field `key`.
    pub fn get(&self, key: &str) -> Option<&Value> {
        self.fields.iter().find(|field| field.0 == key).map(|field| &field.1)
    }

    /// A value as a person would write it.
    pub fn shown(value: &Value) -> String {
        value.as_str().map_or_else(|| value.to_string(), |text| text.trim().into())
    }

    /// The field `key` as text, unless it is blank.
    pub fn text(&self, key: &str) -> Option<String> {
        self.get(key).filter(|value| !value.is_null()).map(Self::shown).filter(|t| !t.is_empty())
    }

    /// What the file calls it: a text or a number.
    pub fn id(&self) -> Option<Value> {
        // Beside a `statement`, a column `conjecture` holds its name.
        let beside = self.get(STATEMENT[0]).map(|_| "conjecture");
        ID.into_iter().chain(beside).find_map(|key| match self.get(key)? {
            number @ Value::Number(_) => Some(number.clone()),
            _ => self.text(key).map(Value::from),
        })
    }

    /// Its statement, or why it has none.
    pub fn statement(&self) -> Result<String, String> {
        if let Some(damage) = &self.damage {
            return Err(damage.clone());
        }
        let key = STATEMENT.into_iter().find(|key| self.get(key).is_some());
        let text = match key.and_then(|key| self.get(key)).ok_or("it has no `statement`")? {
            Value::String(text) => text,
            Value::Null => "",
            _ => return Err("its statement is not a text".into()),
        };
        let is_named = |field: &&(String, Value)| Some(field.0.as_str()) == key;
        let has_garble = |value: &Value| value.as_str().is_some_and(|t| t.contains('\u{fffd}'));
        Err(if self.fields.iter().filter(is_named).count() > 1 {
            "it has two statements. Rename one of the columns or keys"
        } else if self.fields.iter().any(|field| has_garble(&field.1)) {
            "it is not UTF-8. Save the file as UTF-8"
        } else if text.len() > LONGEST {
            "its statement is longer than 100 kB, which is the limit"
        } else if SWALLOWED.is_match(text) {
            r"a backslash of its LaTeX became a control character. In JSON, write \\ for each"
        } else if !plain(text).contains(char::is_alphanumeric) {
            "its statement is empty"
        } else {
            return Ok(text.trim().into());
        }
        .into())
    }
}
