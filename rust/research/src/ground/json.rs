//! Papers in JSON: our own fields, Semantic Scholar's, and those of CSL, which Zotero exports.

use serde_json::Value;

use super::date::Date;
use super::paper::{Paper, canonical, public_id};

/// The first of `names` that `object` has a value for, in any letter case and with or without `_`.
fn field<'v>(object: &'v Value, names: &[&str]) -> Option<&'v Value> {
    let is = |key: &str, name: &str| {
        key.chars()
            .filter(char::is_ascii_alphanumeric)
            .map(|c| c.to_ascii_lowercase())
            .eq(name.chars())
    };
    let fields = object.as_object()?.iter().filter(|(_, value)| !value.is_null() && *value != "");
    names.iter().find_map(|name| Some(fields.clone().find(|(key, _)| is(key, name))?.1))
}

fn text(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.clone()),
        // A data frame with gaps writes the year 2019 as 2019.0.
        Value::Number(number) if number.is_f64() => Some(number.as_f64()?.to_string()),
        Value::Number(number) => Some(number.to_string()),
        Value::Array(parts) => text(parts.first()?),
        _ => None,
    }
}

fn ids(record: &Value) -> Vec<String> {
    let Value::Object(_) = record else {
        return Vec::from_iter(text(record).as_deref().map(canonical));
    };
    let own = ["paperid", "id", "key", "citationkey"].map(|name| text(field(record, &[name])?));
    let holders = [Some(record), field(record, &["externalids"])].into_iter().flatten();
    let public = holders.flat_map(|holder| {
        ["arxiv", "arxivid", "eprint", "doi", "url"]
            .map(|name| public_id(&text(field(holder, &[name])?)?))
    });
    let all = own.iter().flatten().map(|id| canonical(id)).chain(public.flatten());
    indexmap::IndexSet::<_>::from_iter(all).into_iter().collect()
}

/// The paper inside a Semantic Scholar citation record, or else `record` itself.
fn unwrapped(record: &Value) -> &Value {
    field(record, &["citedpaper", "citingpaper"]).unwrap_or(record)
}

fn references(record: &Value) -> &[Value] {
    field(record, &["references", "cites"]).and_then(Value::as_array).map_or(&[], Vec::as_slice)
}

/// The texts in `record` that should give its date, the most exact first.
pub fn dates(record: &Value) -> impl Iterator<Item = String> {
    let record = unwrapped(record);
    let issued =
        field(record, &["issued"]).and_then(|date| field(date, &["dateparts"])?[0].as_array());
    let issued = issued.map(|parts| Vec::from_iter(parts.iter().filter_map(text)).join("-"));
    let dates =
        ["date", "publicationdate", "published", "year"].map(|name| text(field(record, &[name])?));
    [issued].into_iter().chain(dates).flatten()
}

/// The paper in `record`, or why there is none.
pub fn paper(record: &Value) -> Result<Paper, &'static str> {
    let influential = field(record, &["isinfluential"]).is_some_and(|value| *value == true);
    let record =
        Some(unwrapped(record)).filter(|record| record.is_object()).ok_or("it is not an object")?;
    let [title, summary] = [&["title"][..], &["abstract", "summary", "abstractnote"]]
        .map(|names| field(record, names).and_then(text).unwrap_or_default());
    let paper = Paper::new(&title, &summary).ok_or("it has no title and no abstract")?;
    let date = dates(record).find_map(|date| Date::of_publication(&date));
    let references = references(record).iter().flat_map(|cited| ids(unwrapped(cited))).collect();
    Ok(Paper { ids: ids(record), date, references, influential, ..paper })
}

/// The references of `record` that have a title or an abstract, and not just an id.
pub fn nested(record: &Value) -> impl Iterator<Item = Paper> {
    references(unwrapped(record)).iter().filter_map(|cited| paper(cited).ok())
}

/// The records of a whole document: an array, an object that wraps one, or a single paper.
pub fn records(document: &Value) -> &[Value] {
    let wrapped = || field(document, &["papers", "data", "items", "results", "references"]);
    let list = if paper(document).is_ok() { None } else { wrapped().or(Some(document)) };
    list.and_then(Value::as_array).map_or(std::slice::from_ref(document), Vec::as_slice)
}
