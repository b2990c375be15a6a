//! Finds the statements in JSON of any nesting, or in JSON Lines.

use serde_json::Value;

use super::entry::{Entry, MAX_STATEMENTS, is_statement_key};

pub fn entries(text: &str) -> Result<Vec<Entry>, String> {
    let (mut entries, lines) = (Vec::new(), || text.lines().zip(1..).filter(|l| !is_blank(l.0)));
    let whole = serde_json::from_str(text);
    if let Ok(value) = &whole {
        collect_entries(value, "", &mut entries);
        return Ok(entries);
    }
    let starts_a_value = |line: &str| line.starts_with('"') || line.trim_start().starts_with("{\"");
    let is_wrapped = lines().next().is_some_and(|line| line.0.trim_start().starts_with('['));
    if !is_wrapped && 2 * lines().filter(|line| starts_a_value(line.0)).count() >= lines().count() {
        for (line, number) in lines().take(MAX_STATEMENTS + 1) {
            let place = format!("line {number}");
            entries.push(match serde_json::from_str(line.trim().trim_end_matches(',')) {
                Ok(value) => entry(&value, place),
                Err(error) => {
                    Entry::malformed(place, syntax_message(&error).replace(" line 1 ", " "))
                }
            });
        }
        return Ok(entries);
    }
    // What `jq` prints: several values, each over several lines.
    let values: Result<Value, _> =
        serde_json::Deserializer::from_str(text).into_iter::<Value>().collect();
    collect_entries(&values.map_err(|error| syntax_message(&error))?, "", &mut entries);
    Ok(entries)
}

/// Whether a line of JSONL is empty or a comment.
fn is_blank(line: &str) -> bool {
    line.trim().is_empty() || line.starts_with('#') || line.starts_with("//")
}

fn syntax_message(error: &serde_json::Error) -> String {
    let is_latex = error.to_string().starts_with("invalid escape");
    let advice = if is_latex { r". Write \\ for each backslash of LaTeX" } else { "" };
    format!("it is not valid JSON: {error}{advice}")
}

fn is_entry(value: &Value) -> bool {
    let holds_statement = |(key, value): (&String, &Value)| {
        is_statement_key(key) && !value.is_object() && !value.is_array()
    };
    value.as_object().is_some_and(|fields| fields.iter().any(holds_statement))
}

fn entry(value: &Value, place: String) -> Entry {
    match value {
        Value::Object(fields) => Entry::new(place, fields.clone()),
        Value::String(text) => Entry::bare(place, text),
        _ => Entry::malformed(place, "it is neither an object nor a text".into()),
    }
}

/// Adds the entries in `value`, which is at `path`, to `entries`. The JSON parser's depth limit of
/// 128 bounds the recursion.
fn collect_entries(value: &Value, path: &str, entries: &mut Vec<Entry>) {
    let remaining = (MAX_STATEMENTS + 1).saturating_sub(entries.len());
    match value {
        _ if remaining == 0 => {}
        _ if is_entry(value) => {
            let row = entry(value, if path.is_empty() { "the object" } else { path }.into());
            entries.push(
                path.rsplit_once('.').into_iter().fold(row, |row, key| row.with_default_id(key.1)),
            );
        }
        Value::Array(items) => {
            let name = path.rsplit('.').next().unwrap_or_default();
            let may_be_bare = name.is_empty() || is_statement_key(name.trim_end_matches('s'));
            if items.iter().any(|item| is_entry(item) || (may_be_bare && item.is_string())) {
                let of = if path.is_empty() { "" } else { " of " };
                let items = items.iter().zip(1..).take(remaining);
                entries.extend(items.map(|(item, n)| entry(item, format!("item {n}{of}{path}"))));
            } else {
                items
                    .iter()
                    .zip(0..)
                    .for_each(|(item, n)| collect_entries(item, &format!("{path}[{n}]"), entries));
            }
        }
        Value::Object(fields) => {
            // A key is part of every path below it, so a huge one must not be copied whole.
            fields.iter().for_each(|(key, value)| {
                collect_entries(value, &format!("{path}.{key:.80}"), entries)
            });
        }
        _ => {}
    }
}
