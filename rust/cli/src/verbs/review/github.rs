//! A review as workflow commands, which GitHub turns into annotations on the diff.

use std::io::{self, Write};

use interesting_base::text::counted;
use interesting_project::review::Finding;

use super::shown::{Level, Shown, in_repository, summary, word};
use crate::table::printable;

/// GitHub shows this many annotations of each level for one step, and drops the rest in silence.
const PER_LEVEL: usize = 10;

/// How many characters of a name or statement are shown. GitHub cuts a message at 4,096.
const MAX_SHOWN: usize = 1000;

fn data(text: &str) -> String {
    text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A")
}

fn property(text: &str) -> String {
    data(text).replace(':', "%3A").replace(',', "%2C")
}

pub fn print(
    out: &mut impl Write,
    review: &Shown,
    fails: impl Fn(&Finding) -> bool + Copy,
) -> io::Result<()> {
    let plain = |text: &str| printable(text.chars().take(MAX_SHOWN).collect());
    let mut hidden = 0;
    for (level, command) in
        [(Level::Error, "error"), (Level::Warning, "warning"), (Level::Note, "notice")]
    {
        let mut findings = review.findings.iter().filter(|f| Level::of(f, fails) == level);
        for finding in findings.by_ref().take(PER_LEVEL) {
            let (file, line) = (property(&in_repository(review, &finding.file)), finding.line);
            let (title, message) = (word(finding.kind()), data(&finding.lines(plain).join("\n")));
            writeln!(out, "::{command} file={file},line={line},title={title}::{message}")?;
        }
        hidden += findings.count();
    }
    writeln!(out, "{}", summary(review, plain))?;
    if hidden > 0 {
        let hidden = counted(hidden, "finding");
        writeln!(
            out,
            "{hidden} had no room among GitHub's {PER_LEVEL} annotations of each level."
        )?;
    }
    Ok(())
}
