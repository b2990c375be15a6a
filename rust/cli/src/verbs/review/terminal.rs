//! A review for the terminal.

use std::io::{self, Write};

use console::style;

use super::shown::{HEADINGS, NUMERIC, Shown, cells, highlights, legend, summary, word};
use crate::output::marked;
use crate::table::{self, printable};

pub fn print(out: &mut impl Write, review: &Shown) -> io::Result<()> {
    let plain = |text: &str| printable(text.into());
    writeln!(out, "{}", summary(review, plain))?;
    if !review.findings.is_empty() {
        writeln!(out, "\n{}", style("Findings").bold())?;
    }
    for finding in &review.findings {
        let (kind, lines) = (style(word(finding.kind())).yellow(), finding.lines(plain));
        writeln!(
            out,
            "- {}:{}: {kind}: {}",
            plain(&finding.file),
            finding.line,
            lines.join("\n    ")
        )?;
    }
    if !review.highlights.is_empty() {
        writeln!(out, "\n{}", style("Main results").bold())?;
    }
    for (record, statement) in highlights(review) {
        writeln!(out, "- {} {}", plain(&marked(&record.name, record.marks)), plain(statement))?;
    }
    if !review.theorems.is_empty() {
        writeln!(out)?;
        let rows = review.theorems.iter().map(|t| cells(t, &t.record.name, str::to_owned));
        table::print(out, HEADINGS, NUMERIC, rows)?;
        writeln!(out, "\n{}", legend(review).replace(". pct", ".\npct"))?;
    }
    let deleted = review.deleted();
    if !deleted.is_empty() {
        writeln!(out, "\n{}", style("Removed").bold())?;
        deleted.iter().try_for_each(|name| writeln!(out, "- {}", plain(name)))?;
    }
    Ok(())
}
