//! The form that all answers have.

use serde_json::{Value, json};

/// How many warnings an answer has, at most.
const MAX_WARNINGS: usize = 5;

/// The most characters in one of Lean's messages or goals.
const MAX_MESSAGE_CHARACTERS: usize = 2_000;

/// A tool's answer.
#[derive(Clone)]
pub struct Answer {
    /// The tool's own fields, as an object.
    pub body: Value,
    /// What the agent should do next.
    pub next: String,
    /// Whether more time could give more.
    pub is_partial: bool,
}

impl Answer {
    /// A complete answer.
    pub fn new(body: Value, next: impl Into<String>) -> Self {
        Self { body, next: next.into(), is_partial: false }
    }

    /// This answer, marked as partial if `is_partial`.
    pub fn partial_if(self, is_partial: bool) -> Self {
        Self { is_partial, ..self }
    }

    /// The answer as one object, with the first few of `warnings`. Empty fields are left out.
    pub fn into_json(self, warnings: &[String]) -> Value {
        let mut shown = Vec::from_iter(warnings.iter().take(MAX_WARNINGS).map(|w| shortened(w)));
        if warnings.len() > MAX_WARNINGS {
            shown.push(format!("and {} more", warnings.len() - MAX_WARNINGS));
        }
        let mut body = self.body;
        (body["warnings"], body["next"]) = (json!(shown), json!(self.next));
        body["partial"] = json!(self.is_partial);
        drop_empty_fields(&mut body);
        body
    }
}

/// `message`, cut if it is long.
pub fn shortened(message: &str) -> String {
    match message.char_indices().nth(MAX_MESSAGE_CHARACTERS) {
        Some((end, _)) => format!("{}…", &message[..end]),
        None => message.into(),
    }
}

/// `number` with one decimal.
pub fn rounded(number: f64) -> f64 {
    (10.0 * number).round() / 10.0
}

fn drop_empty_fields(value: &mut Value) {
    match value {
        Value::Object(fields) => {
            fields.retain(|_, value| !value.is_null() && *value != "" && *value != json!([]));
            fields.values_mut().for_each(drop_empty_fields);
        }
        Value::Array(items) => items.iter_mut().for_each(drop_empty_fields),
        _ => {}
    }
}
