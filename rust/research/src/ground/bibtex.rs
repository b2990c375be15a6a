//! Reads papers from BibTeX. Each entry is parsed separately, so a broken one spoils no other.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use serde::Deserialize;
use serde_bibtex::de::Deserializer;
use serde_json::{Map, Value};

const MONTHS: [&str; 12] =
    ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];

/// The most text that the abbreviations of one file may stand for. Each may double the one before.
const MAX_EXPANDED_BYTES: usize = 64 << 20;

#[derive(Deserialize)]
enum Piece {
    Text(String),
    /// A `@string` abbreviation, often a journal's name.
    Variable(String),
}

#[derive(Deserialize)]
struct Entry {
    entry_key: String,
    fields: BTreeMap<String, Vec<Piece>>,
}

#[derive(Deserialize)]
enum Item {
    Regular(Entry),
    Macro(Option<(String, Vec<Piece>)>),
    Comment,
    Preamble,
}

/// The `@string` abbreviations so far. The parser could expand them, but would set no limit.
#[derive(Default)]
struct Abbreviations {
    /// The text for each name, which is in lower case.
    texts: FxHashMap<String, String>,
    expanded_bytes: usize,
}

impl Abbreviations {
    /// The text of `pieces`. An abbreviation that the file does not define stands for itself.
    fn expand(&mut self, pieces: &[Piece]) -> Result<String, String> {
        let mut expanded = String::new();
        for piece in pieces {
            expanded += match piece {
                Piece::Text(text) => text,
                Piece::Variable(name) => {
                    let text = self.texts.get(&name.to_lowercase()).unwrap_or(name);
                    if self.expanded_bytes + text.len() > MAX_EXPANDED_BYTES {
                        let limit = MAX_EXPANDED_BYTES >> 20;
                        return Err(format!("`@string` expands to over {limit} MiB in this file"));
                    }
                    self.expanded_bytes += text.len();
                    text
                }
            };
        }
        Ok(expanded)
    }

    /// The record of `item`, if it is an entry. An abbreviation is remembered.
    fn read(&mut self, item: Item) -> Result<Option<Value>, String> {
        match item {
            Item::Regular(entry) => return record(entry, self).map(Some),
            Item::Macro(Some((name, pieces))) => {
                let text = self.expand(&pieces)?;
                self.texts.insert(name.to_lowercase(), text);
            }
            Item::Macro(None) | Item::Comment | Item::Preamble => {}
        }
        Ok(None)
    }
}

/// `text` without the braces outside formulas, which only protect capitals.
fn without_braces(text: &str) -> String {
    let (mut in_formula, mut kept) = (false, String::new());
    for c in text.chars() {
        in_formula ^= c == '$' && !kept.ends_with('\\');
        kept.extend(Some(c).filter(|c| in_formula || !"{}".contains(*c)));
    }
    kept
}

/// Converts a BibTeX entry to the JSON record that `json::paper` reads.
fn record(entry: Entry, abbreviations: &mut Abbreviations) -> Result<Value, String> {
    let Entry { entry_key, fields } = entry;
    let mut record = Map::new();
    for (name, pieces) in fields {
        record.insert(name.to_lowercase(), without_braces(&abbreviations.expand(&pieces)?).into());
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
    Ok(record.into())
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
    let (mut all, mut abbreviations) = (Vec::new(), Abbreviations::default());
    for (&(line, start), end) in starts.iter().zip(ends) {
        for item in Deserializer::from_str(&text[start..end]).into_iter() {
            let is_broken = item.is_err();
            let item = item.map_err(|error| format!("it is not BibTeX ({error})"));
            let record = item.and_then(|item| abbreviations.read(item)).transpose();
            all.extend(record.map(|record| (line, record)));
            if is_broken {
                break;
            }
        }
    }
    all
}
