//! Papers in BibTeX. Each entry is read alone, so that a broken one costs no other.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_bibtex::de::Deserializer;
use serde_json::{Map, Value};

const MONTHS: [&str; 12] =
    ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];

#[derive(Deserialize)]
enum Piece {
    Text(String),
    /// An abbreviation that the file does not define, as those of journals often are.
    Variable(String),
}

#[derive(Deserialize)]
struct Entry {
    entry_key: String,
    fields: BTreeMap<String, Vec<Piece>>,
}

/// `text` without the braces that only protect capitals.
fn plain(pieces: &[Piece]) -> String {
    let texts = pieces.iter().map(|(Piece::Text(text) | Piece::Variable(text))| text.as_str());
    let (mut in_formula, mut kept) = (false, String::new());
    for c in texts.flat_map(str::chars) {
        in_formula ^= c == '$' && !kept.ends_with('\\');
        kept.extend(Some(c).filter(|c| in_formula || !"{}".contains(*c)));
    }
    kept
}

/// The entry with the fields that a paper has in JSON.
fn row(Entry { entry_key, fields }: Entry) -> Value {
    let mut row = Map::new();
    for (name, pieces) in fields {
        row.insert(name.to_lowercase(), plain(&pieces).into());
    }
    let get = |name| Some(row.get(name)?.as_str()?.trim().to_lowercase());
    let month = get("month").and_then(|month| {
        let named = MONTHS.iter().position(|name| month.starts_with(name));
        named.map(|index| index + 1).or(month.parse().ok())
    });
    let published = get("year").zip(month).map(|(year, month)| format!("{year}-{month}"));
    let cites = get("cites").map(|keys| Vec::from_iter(keys.split(',').map(str::to_owned)));
    row.extend([
        ("id".into(), entry_key.into()),
        ("published".into(), published.into()),
        ("cites".into(), cites.into()),
    ]);
    row.into()
}

/// Each entry of `text` after the line on which it starts, or why it cannot be read.
pub fn rows(text: &str) -> Vec<(usize, Result<Value, String>)> {
    let opens = |line: &str| {
        let rest = line.trim_start().strip_prefix('@');
        rest.is_some_and(|rest| {
            rest.trim_start_matches(char::is_alphabetic).trim_start().starts_with(['{', '('])
        })
    };
    let (mut starts, mut offset) = (Vec::new(), 0);
    for (line, number) in text.split_inclusive('\n').zip(1..) {
        starts.extend(opens(line).then_some((number, offset)));
        offset += line.len();
    }
    let ends = starts.iter().skip(1).map(|start| start.1).chain([text.len()]);
    let mut all = Vec::new();
    for (&(line, start), end) in starts.iter().zip(ends) {
        let reader = Deserializer::from_str(&text[start..end]);
        for entry in reader.into_iter_regular_entry() {
            let is_broken = entry.is_err();
            all.push((line, entry.map(row).map_err(|error| format!("it is not BibTeX ({error})"))));
            if is_broken {
                break;
            }
        }
    }
    all
}
