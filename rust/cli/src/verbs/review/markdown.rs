//! A review in GitHub's Markdown, short enough for a comment.

use interesting_base::links;
use interesting_base::text::count;

use super::shown::{HEADINGS, NUMERIC, Shown, cells, highlights, in_repository, legend, summary};
use crate::output::marked;
use crate::table::printable;

/// GitHub refuses a comment of over 65,536 characters. These shares of it are in bytes.
const FINDINGS: usize = 24_000;
const HIGHLIGHTS: usize = 6_000;
const THEOREMS: usize = 22_000;
const REMOVED: usize = 6_000;
const WARNINGS: usize = 2_000;

/// How many characters of one name or statement are shown.
const MAX_SHOWN: usize = 300;

/// `text` as code, in which GitHub sees no markup, mention, or end of a table's cell.
fn code(text: &str) -> String {
    let mut shown = printable(text.chars().take(MAX_SHOWN).collect());
    shown.extend(text.chars().nth(MAX_SHOWN).map(|_| '…'));
    if !shown.trim().is_empty() && !shown.contains(['`', '|', '\\', '<', '[', ']']) {
        return format!("`{shown}`");
    }
    let escape = |c: char| {
        let is_inert = !c.is_ascii_punctuation() || ",;'=+/?".contains(c);
        if is_inert { c.to_string() } else { format!("&#{};", u32::from(c)) }
    };
    format!("<code>{}</code>", String::from_iter(shown.chars().map(escape)))
}

/// As many of `pieces` as fit in `room`, and a line for the rest.
fn fitting(
    pieces: impl ExactSizeIterator<Item = String>,
    mut room: usize,
) -> (Vec<String>, String) {
    let all = pieces.len();
    let fits = |piece: &String| room.checked_sub(piece.len()).map(|left| room = left).is_some();
    let shown: Vec<_> = pieces.take_while(fits).collect();
    let rest = match all - shown.len() {
        0 => String::new(),
        more => format!("\n…and {} more, which `--format json` lists.\n", count(more as u64)),
    };
    (shown, rest)
}

/// `body`, hidden under `title` until the reader unfolds it.
fn folded(title: &str, body: &str) -> String {
    format!("\n<details><summary>{title}</summary>\n\n{body}\n</details>\n")
}

pub fn render(review: &Shown, source_url: Option<&str>) -> String {
    let link = |label: String, file: &str, line: u32| {
        let address = source_url.and_then(|base| links::under(base, &in_repository(review, file)));
        address.map_or(label.clone(), |address| format!("[{label}]({address}#L{line})"))
    };
    let mut text = format!("### Theorem review\n\n{}\n", summary(review, code));
    let warning = |warning: &String| format!("\n> Warning: {}\n", code(&warning.replace('`', "")));
    let (shown, rest) = fitting(review.warnings.iter().map(warning), WARNINGS);
    text += &(shown.concat() + &rest);

    if !review.findings.is_empty() {
        let items = review.findings.iter().map(|finding| {
            let (file, line) = (&finding.file, finding.line);
            let place = link(code(&format!("{file}:{line}")), file, line);
            format!("- {place}: {}\n", finding.lines(code).join("\n  - "))
        });
        let (shown, rest) = fitting(items, FINDINGS);
        text += &format!("\n#### Findings\n\n{}{rest}", shown.concat());
    }
    if !review.highlights.is_empty() {
        let items = Vec::from_iter(highlights(review).map(|(record, statement)| {
            let name = link(code(&record.name), record.file.as_deref().unwrap_or(""), record.line);
            format!("- {} {}\n", marked(&name, record.marks), code(statement))
        }));
        let (shown, rest) = fitting(items.into_iter(), HIGHLIGHTS);
        text += &format!("\n#### Main results\n\n{}{rest}", shown.concat());
    }
    if !review.theorems.is_empty() {
        let row = |cells: &[String]| format!("| {} |\n", cells.join(" | "));
        let rule: [_; HEADINGS.len()] =
            std::array::from_fn(|column| if column < NUMERIC { "--:" } else { ":--" }.to_owned());
        let head = row(&HEADINGS.map(str::to_owned)) + &row(&rule);
        let rows = review.theorems.iter().map(|theorem| {
            let record = &theorem.record;
            let name = link(code(&record.name), record.file.as_deref().unwrap_or(""), record.line);
            row(&cells(theorem, &name, code))
        });
        let (shown, rest) = fitting(rows, THEOREMS);
        text += &folded(
            "Scores of all theorems",
            &format!("{head}{}{rest}\n{}\n", shown.concat(), legend(review)),
        );
    }
    let deleted = review.deleted();
    if !deleted.is_empty() {
        let (shown, rest) = fitting(deleted.iter().map(|n| format!("- {}\n", code(n))), REMOVED);
        text += &folded("Removed theorems", &(shown.concat() + &rest));
    }
    text
}
