//! What the verbs share in printing.

use std::io::{self, Write};

use interesting_scoring::record::Marks;
use serde::Serialize;

use crate::error::Result;

/// The version of all JSON output.
pub const SCHEMA: u32 = 1;

/// Prints `message` on the standard error. A failure to print it is ignored.
pub fn tell(message: &str) {
    let _ = writeln!(io::stderr(), "interesting: {message}");
}

/// Prints the fields of `body` as one object, after the schema.
pub fn json(out: &mut impl Write, body: impl Serialize) -> Result<()> {
    #[derive(Serialize)]
    struct Versioned<T> {
        schema: u32,
        #[serde(flatten)]
        body: T,
    }
    serde_json::to_writer(&mut *out, &Versioned { schema: SCHEMA, body })
        .map_err(io::Error::from)?;
    Ok(writeln!(out)?)
}

/// `text` for a CSV cell. If it starts like a formula, an apostrophe keeps a spreadsheet from running it.
pub fn spreadsheet_safe(text: &str) -> String {
    let prefix = if text.starts_with(['=', '+', '-', '@', '\t', '\r']) { "'" } else { "" };
    format!("{prefix}{text}")
}

/// Prints `rows` as CSV.
pub fn csv(
    out: &mut impl Write,
    rows: impl Iterator<Item = impl IntoIterator<Item = String>>,
) -> io::Result<()> {
    let mut writer = csv::Writer::from_writer(out);
    for row in rows {
        // The conversion that `csv` offers hides the kind of error, and with it a closed pipe.
        writer.write_record(row).map_err(|error| match error.into_kind() {
            csv::ErrorKind::Io(error) => error,
            other => io::Error::other(format!("{other:?}")),
        })?;
    }
    writer.flush()
}

/// `name`, followed by each of its `marks` in brackets.
pub fn marked(name: &str, marks: Marks) -> String {
    let all = [
        ("sorry", marks.sorry),
        ("deprecated", marks.deprecated),
        ("approximate", marks.approximate),
    ];
    all.iter()
        .filter(|mark| mark.1)
        .fold(name.to_owned(), |text, (mark, _)| format!("{text} [{mark}]"))
}
