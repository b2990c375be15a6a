//! Reads a table as spreadsheets save it: with any usual separator, and perhaps a title above.

use csv::{Reader, ReaderBuilder, StringRecord};

use super::entry::{Entry, MAX_STATEMENTS, is_statement_key};

/// The maximum number of rows above the header.
const MAX_TITLE_ROWS: usize = 20;

const MAX_COLUMNS: usize = 256;

/// A row with more words than this in a cell is taken for prose when the format is guessed.
const MAX_HEADING_WORDS: usize = 3;

pub struct Header {
    separator: u8,
    /// The number of rows above the header.
    above: usize,
    names: StringRecord,
}

impl Header {
    /// Whether this header shows that a file of unknown format is CSV, and not prose or Markdown.
    pub fn is_clearly_a_table(&self) -> bool {
        let is_short =
            self.names.iter().all(|name| name.split_whitespace().count() <= MAX_HEADING_WORDS);
        self.separator != b'|' && is_short && self.names.len() > 1
    }
}

fn reader(text: &str, separator: u8) -> Reader<&[u8]> {
    let mut builder = ReaderBuilder::new();
    builder.delimiter(separator).has_headers(false).flexible(true).from_reader(text.as_bytes())
}

/// Finds the header: the first row that names a statement column. Each separator is tried, and the
/// one that gives the most columns is chosen.
pub fn header(text: &str) -> Option<Header> {
    let with = |separator| {
        let entries = reader(text, separator).into_records().take(MAX_TITLE_ROWS + 1).flatten();
        let (above, names) = entries.enumerate().find(|row| row.1.iter().any(is_statement_key))?;
        Some(Header { separator, above, names })
    };
    // Ties go to the last separator. That is the tab, so a single column is not split at commas.
    b"|;,\t".iter().copied().filter_map(with).max_by_key(|header| header.names.len())
}

pub fn entries(text: &str) -> Result<Vec<Entry>, String> {
    let Header { separator, above, names } =
        header(text).ok_or("it has no column `statement`. Add a header such as `id,statement`")?;
    if names.len() > MAX_COLUMNS {
        return Err(format!("it has more than {MAX_COLUMNS} columns, which is the limit"));
    }
    let (mut reader, mut cells, mut entries) =
        (reader(text, separator), StringRecord::new(), vec![]);
    for number in 0.. {
        let (start, line) = (reader.position().byte() as usize, reader.position().line() as usize);
        if entries.len() > MAX_STATEMENTS
            || !reader.read_record(&mut cells).map_err(|e| e.to_string())?
        {
            break;
        }
        if number <= above || cells == names || cells.iter().all(|cell| cell.trim().is_empty()) {
            continue;
        }
        let raw = text.get(start..reader.position().byte() as usize).unwrap_or_default();
        // The reader skips blank lines silently.
        let line = line + raw.len() - raw.trim_start_matches('\n').len();
        let mut row = Entry::new(format!("line {line}"), names.iter().zip(&cells));
        if raw.trim().contains('\n') && !is_quoted_well(raw, separator) {
            let last = line + raw.trim().matches('\n').count();
            row.syntax_error =
                Some(format!("a quotation mark is not closed, which spoils all up to line {last}"));
        } else if cells.iter().skip(names.len()).any(|cell| !cell.trim().is_empty()) {
            row.syntax_error = Some(format!(
                "it has {} cells, and the header {}. Put a text that holds {:?} in double quotes, \
                 with no space before them",
                cells.len(),
                names.len(),
                char::from(separator)
            ));
        }
        entries.push(row);
    }
    Ok(entries)
}

/// Whether every quote in `row` is closed, and closed at the end of a cell. The CSV reader checks
/// neither.
fn is_quoted_well(row: &str, separator: u8) -> bool {
    let mut outside = row.split('"').step_by(2).skip(1);
    row.matches('"').count().is_multiple_of(2)
        && outside.all(|after| after.bytes().next().is_none_or(|b| b == separator || b == b'\n'))
}
