//! Reads a file of papers: BibTeX, JSON, or a JSON object a line.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use indexmap::IndexMap;
use interesting_base::error::at_path;
use rustc_hash::FxHashSet;
use serde_json::Value;

use super::paper::Paper;
use super::{bibtex, json};
use crate::error::{Error, Result};

const LARGEST: u64 = 256 << 20;

/// How many bad rows are named.
const NAMED: usize = 10;

/// What a file holds.
#[derive(Debug, Default)]
pub struct Papers {
    /// Its papers, each once, in order. Those that only stand inside another's references come last.
    pub papers: Vec<Paper>,
    /// What was wrong with the other rows.
    pub problems: Vec<String>,
}

type Row = (String, std::result::Result<Value, String>);

fn rows(text: &str) -> std::result::Result<Vec<Row>, String> {
    if !text.trim_start().starts_with(['[', '{']) {
        let entries = bibtex::rows(text).into_iter();
        return Ok(entries.map(|(line, row)| (format!("line {line}"), row)).collect());
    }
    let lines = text.lines().zip(1..).filter(|(line, _)| !line.trim().is_empty());
    let is_object =
        |line: &str| line.starts_with('{') && serde_json::from_str::<Value>(line).is_ok();
    match serde_json::from_str(text) {
        Ok(document) => {
            let rows = json::rows(&document).iter().zip(1..);
            Ok(rows.map(|(row, number)| (format!("entry {number}"), Ok(row.clone()))).collect())
        }
        Err(_)
            if text.trim_start().starts_with('{')
                && lines.clone().any(|(line, _)| is_object(line)) =>
        {
            let row = |line| serde_json::from_str(line).map_err(|_| "it is not JSON".to_owned());
            Ok(lines.map(|(line, number)| (format!("line {number}"), row(line))).collect())
        }
        Err(error) => Err(format!("is not JSON: {error}.")),
    }
}

/// The papers in `bytes`, which are UTF-8 or have a byte order mark. An error follows the file's name.
pub fn parse(bytes: &[u8]) -> std::result::Result<Papers, String> {
    let (text, _, damaged) = encoding_rs::UTF_8.decode(bytes);
    let (mut papers, mut nested, mut problems) = (Vec::new(), Vec::new(), Vec::new());
    for (place, row) in rows(&text)? {
        nested.extend(row.iter().flat_map(json::nested));
        match row.and_then(|row| Ok(json::paper(&row)?)) {
            Ok(paper) => papers.push(paper),
            Err(reason) => problems.push(format!("{place} is left out: {reason}")),
        }
    }
    if papers.is_empty() {
        let example = problems.first().map(|first| format!(" ({first})")).unwrap_or_default();
        return Err(format!(
            "holds no paper{example}. Give BibTeX, or JSON objects with a `title` or an `abstract`."
        ));
    }
    if problems.len() > NAMED {
        let more = problems.drain(NAMED..).count();
        problems.push(format!("{more} more are left out"));
    }
    problems.extend(damaged.then(|| "some characters are lost: save it as UTF-8".to_owned()));
    Ok(Papers { papers: distinct(papers, nested), problems })
}

/// Of papers with one text, the first stands for all. A `nested` one with no new id is dropped.
fn distinct(rows: Vec<Paper>, nested: Vec<Paper>) -> Vec<Paper> {
    let (mut kept, mut taken) = (IndexMap::<_, Paper>::new(), FxHashSet::default());
    let first_nested = rows.len();
    for (place, mut paper) in rows.into_iter().chain(nested).enumerate() {
        let needs_id = place >= first_nested && !paper.ids.is_empty();
        paper.ids.retain(|id| taken.insert(id.clone()));
        let text = paper.text().to_lowercase();
        if let Some(first) = kept.get_mut(&text) {
            first.ids.extend(paper.ids);
            first.references.extend(paper.references);
        } else if !needs_id || !paper.ids.is_empty() {
            kept.insert(text, paper);
        }
    }
    kept.into_values().collect()
}

/// The papers in the file at `path`.
pub fn read(path: &Path) -> Result<Papers> {
    let failed = |reason: &str| Error::Paper(format!("{} {reason}", path.display()));
    let (file, mut bytes) = (File::open(path).map_err(at_path(path))?, Vec::new());
    // A pipe has no size to go by.
    let is_large = file.metadata().is_ok_and(|file| file.len() > LARGEST);
    if is_large
        || file.take(LARGEST + 1).read_to_end(&mut bytes).map_err(at_path(path))? as u64 > LARGEST
    {
        return Err(failed("is larger than 256 MiB, which is the limit. Keep fewer papers in it."));
    }
    let Papers { papers, problems } = parse(&bytes).map_err(|reason| failed(&reason))?;
    let problems = problems.iter().map(|problem| format!("{}: {problem}.", path.display()));
    Ok(Papers { papers, problems: problems.collect() })
}
