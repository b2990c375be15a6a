//! Reads a file of papers in BibTeX, JSON or JSON Lines.

use std::fs::File;
use std::path::Path;

use indexmap::IndexMap;
use interesting_base::error::at_path;
use interesting_base::input_file::read_at_most;
use rustc_hash::FxHashSet;
use serde_json::Value;

use super::paper::Paper;
use super::words::first_chars;
use super::{bibtex, json};
use crate::error::{Error, Result};

const MAX_FILE_BYTES: u64 = 256 << 20;

/// The maximum number of invalid records that get a warning of their own.
const MAX_PROBLEMS_LISTED: usize = 10;

/// The most characters of an unreadable date that a warning quotes.
const MAX_DATE_CHARS: usize = 40;

/// The papers read from a file, and the problems found in it.
#[derive(Debug, Default)]
pub struct Papers {
    /// The file's distinct papers, in order. Those that occur only as another's reference come
    /// last.
    pub papers: Vec<Paper>,
    /// Warnings about the records that were left out or have no date, and about the file's encoding.
    pub problems: Vec<String>,
}

type LocatedRecord = (String, std::result::Result<Value, String>);

fn records(text: &str) -> std::result::Result<Vec<LocatedRecord>, String> {
    if !text.trim_start().starts_with(['[', '{']) {
        let entries = bibtex::records(text).into_iter();
        return Ok(entries.map(|(line, record)| (format!("line {line}"), record)).collect());
    }
    let lines = text.lines().zip(1..).filter(|(line, _)| !line.trim().is_empty());
    let is_object =
        |line: &str| line.starts_with('{') && serde_json::from_str::<Value>(line).is_ok();
    match serde_json::from_str(text) {
        Ok(document) => {
            let records = json::records(&document).iter().zip(1..);
            Ok(records
                .map(|(record, number)| (format!("entry {number}"), Ok(record.clone())))
                .collect())
        }
        Err(_)
            if text.trim_start().starts_with('{')
                && lines.clone().any(|(line, _)| is_object(line)) =>
        {
            let record = |line| serde_json::from_str(line).map_err(|_| "it is not JSON".to_owned());
            Ok(lines.map(|(line, number)| (format!("line {number}"), record(line))).collect())
        }
        Err(error) => Err(format!("is not JSON: {error}.")),
    }
}

/// Parses the papers in `bytes`, which are UTF-8 or have a byte order mark. An error message is
/// worded to follow the file's name.
pub fn parse(bytes: &[u8]) -> std::result::Result<Papers, String> {
    let (text, _, damaged) = encoding_rs::UTF_8.decode(bytes);
    let (mut papers, mut nested, mut problems) = (Vec::new(), Vec::new(), Vec::new());
    for (place, record) in records(&text)? {
        nested.extend(record.iter().flat_map(json::nested));
        match record.and_then(|record| Ok((json::paper(&record)?, record))) {
            Ok((paper, record)) => {
                if let (None, Some(date)) = (paper.date, json::dates(&record).last()) {
                    let date = first_chars(&date, MAX_DATE_CHARS);
                    problems
                        .push(format!("{place} has no date: {date:?} does not start with a year"));
                }
                papers.push(paper);
            }
            Err(reason) => problems.push(format!("{place} is left out: {reason}")),
        }
    }
    if papers.is_empty() {
        let example = problems.first().map(|first| format!(" ({first})")).unwrap_or_default();
        return Err(format!(
            "holds no paper{example}. Give BibTeX, or JSON objects with a `title` or an `abstract`."
        ));
    }
    if problems.len() > MAX_PROBLEMS_LISTED {
        let more = problems.drain(MAX_PROBLEMS_LISTED..).count();
        problems.push(format!("{more} more are left out or have no date"));
    }
    problems.extend(damaged.then(|| "some characters are lost: save it as UTF-8".to_owned()));
    Ok(Papers { papers: deduplicate(papers, nested), problems })
}

/// Merges papers with the same title and abstract. Drops a `nested` paper if all its ids belong to
/// earlier papers.
fn deduplicate(records: Vec<Paper>, nested: Vec<Paper>) -> Vec<Paper> {
    let (mut kept, mut taken) = (IndexMap::<_, Paper>::new(), FxHashSet::default());
    let first_nested = records.len();
    for (place, mut paper) in records.into_iter().chain(nested).enumerate() {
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
    let file = File::open(path).map_err(at_path(path))?;
    // A regular file that is too large is refused unread. A pipe has no size, so it is read up to
    // the limit.
    let is_too_large = file.metadata().is_ok_and(|metadata| metadata.len() > MAX_FILE_BYTES);
    let bytes = if is_too_large {
        None
    } else {
        read_at_most(file, MAX_FILE_BYTES).map_err(at_path(path))?
    };
    let bytes = bytes.ok_or_else(|| {
        failed("is larger than 256 MiB, which is the limit. Keep fewer papers in it.")
    })?;
    let Papers { papers, problems } = parse(&bytes).map_err(|reason| failed(&reason))?;
    let problems = problems.iter().map(|problem| format!("{}: {problem}.", path.display()));
    Ok(Papers { papers, problems: problems.collect() })
}
