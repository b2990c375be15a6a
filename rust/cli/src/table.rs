//! Text in aligned columns.

use std::io::{self, Write};

use console::{Alignment, measure_text_width, pad_str, style};

/// Beyond this width, a cell pushes the rest of its row along and leaves the other rows alone.
const MAX_COLUMN_WIDTH: usize = 48;

/// `text` with control characters and `##[` escaped. A name in `«»` can hold anything, and must
/// control neither the terminal nor GitHub's runner, which obeys `##[…]` anywhere in its log.
pub fn printable(text: String) -> String {
    let text = if text.contains("##[") { text.replace("##[", r"##\[") } else { text };
    if text.contains(char::is_control) { text.escape_debug().to_string() } else { text }
}

/// Prints `rows` under `headings`. The first `numeric` columns are aligned to the right.
pub fn print<const N: usize>(
    out: &mut impl Write,
    headings: [&str; N],
    numeric: usize,
    rows: impl Iterator<Item = [String; N]>,
) -> io::Result<()> {
    let rows: Vec<_> = rows.map(|row| row.map(printable)).collect();
    let widths: [usize; N] = std::array::from_fn(|column| {
        let cells = rows.iter().map(|row| row[column].as_str()).chain([headings[column]]);
        cells.map(measure_text_width).max().unwrap_or(0).min(MAX_COLUMN_WIDTH)
    });
    let line = |cells: [&str; N]| {
        let padded: [_; N] = std::array::from_fn(|column| {
            let side = if column < numeric { Alignment::Right } else { Alignment::Left };
            pad_str(cells[column], widths[column], side, None)
        });
        padded.join("  ").trim_end().to_owned()
    };
    writeln!(out, "{}", style(line(headings)).bold())?;
    rows.iter().try_for_each(|row| writeln!(out, "{}", line(row.each_ref().map(String::as_str))))
}
