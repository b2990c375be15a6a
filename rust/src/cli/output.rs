//! What the verbs share in printing.

use std::io::{self, Write};

use serde::Serialize;

use crate::error::Result;
use crate::record::Marks;

/// The version of all JSON output.
pub const SCHEMA: u32 = 1;

/// Says `message` on the standard error, if anyone is there.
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

/// A spreadsheet would run a cell that starts like a formula, unless an apostrophe comes first.
pub fn inert(text: &str) -> String {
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

/// `number` with commas between its thousands.
pub fn count(number: impl Into<u64>) -> String {
    indicatif::HumanCount(number.into()).to_string()
}

/// `number` and `noun`, in the plural unless it is 1.
pub fn counted(number: usize, noun: &str) -> String {
    format!("{} {noun}{}", count(number as u64), if number == 1 { "" } else { "s" })
}

/// A value of I. Only a theorem that is given shows as 0.
pub fn interestingness(value: f64) -> String {
    if 0.0 < value && value < 0.005 { "<0.01".into() } else { format!("{value:.2}") }
}

/// A percentile, rounded down so that nothing is shown as above 100% of a population it is in.
pub fn percentile(percentile: f64) -> String {
    format!("{:.1}", (percentile * 10.0).floor() / 10.0)
}

/// `name` with what must be said wherever it shows.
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
