//! Reads papers from BibTeX. Each entry is parsed separately, so a broken one spoils no other.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_bibtex::de::Deserializer;
use serde_json::{Map, Value};

const MONTHS: [&str; 12] =
    ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];

#[derive(Deserialize)]
enum Piece {
    Text(String),
    /// A `@string` abbreviation that the file does not define, often a journal's name.
    Variable(String),
}

#[derive(Deserialize)]
struct Entry {
    entry_key: String,
    fields: BTreeMap<String, Vec<Piece>>,
}

/// The text of `pieces`, without the braces outside formulas, which only protect capitals.
fn without_braces(pieces: &[Piece]) -> String {
    let texts = pieces.iter().map(|(Piece::Text(text) | Piece::Variable(text))| text.as_str());
    let (mut in_formula, mut kept) = (false, String::new());
    for c in texts.flat_map(str::chars) {
        in_formula ^= c == '$' && !kept.ends_with('\\');
        kept.extend(Some(c).filter(|c| in_formula || !"{}".contains(*c)));
    }
    kept
}

/// Converts a BibTeX entry to the JSON record that `json::paper` reads.
fn record(Entry { entry_key, fields }: Entry) -> Value {
    let mut record = Map::new();
    for (name, pieces) in fields {
        record.insert(name.to_lowercase(), without_braces(&pieces).into());
    }
    let get = |name| Some(record.get(name)?.as_str()?.trim().to_lowercase());
    let month = get("month").and_then(|month| {
        let named = MONTHS.iter().position(|name| month.starts_with(name));
        named.map(|index| index + 1).or(month.parse().ok())
    });
    let published = get("year").zip(month).map(|(year, month)| format!("{year}-{month}"));
    let cites = get("cites").map(|keys| Vec::from_iter(keys.split(',').map(str::to_owned)));
    record.extend([
        ("id".into(), entry_key.into()),
        ("published".into(), published.into()),
        ("cites".into(), cites.into()),
    ]);
    record.into()
}

/// Each entry of `text` as a JSON record, or why it cannot be read, with the number of its first
/// line.
pub fn records(text: &str) -> Vec<(usize, Result<Value, String>)> {
    let starts_entry = |line: &str| {
        let rest = line.trim_start().strip_prefix('@');
        rest.is_some_and(|rest| {
            rest.trim_start_matches(char::is_alphabetic).trim_start().starts_with(['{', '('])
        })
    };
    let (mut starts, mut offset) = (Vec::new(), 0);
    for (line, number) in text.split_inclusive('\n').zip(1..) {
        starts.extend(starts_entry(line).then_some((number, offset)));
        offset += line.len();
    }
    let ends = starts.iter().skip(1).map(|start| start.1).chain([text.len()]);
    let mut all = Vec::new();
    for (&(line, start), end) in starts.iter().zip(ends) {
        let reader = Deserializer::from_str(&text[start..end]);
        for entry in reader.into_iter_regular_entry() {
            let is_broken = entry.is_err();
            all.push((
                line,
                entry.map(record).map_err(|error| format!("it is not BibTeX ({error})")),
            ));
            if is_broken {
                break;
            }
        }
    }
    all
}
