//! Reads the names that the "Main results" section of a module's docstring lists.

use super::docstring::module_docstrings;
use super::lexer::is_identifier;

/// The words that follow "Main" in the heading of such a section.
const HEADINGS: [&str; 3] = ["result", "theorem", "statement"];

/// Whether the Markdown heading `line` is that of a section of main results.
fn is_main_heading(line: &str) -> bool {
    let title = line.trim_start_matches('#').trim().to_lowercase();
    title.starts_with("main ") && HEADINGS.iter().any(|word| title.contains(word))
}

/// The names of declarations in one `line` of the section. Those are the code spans with which a
/// bullet starts, and elsewhere those that end in several words, since the rest may be variables.
fn names(line: &str) -> Vec<&str> {
    let mut is_leading = true;
    let (mut parts, mut found) = (line.split('`'), Vec::new());
    while let (Some(before), Some(code)) = (parts.next(), parts.next()) {
        let joints: &[&str] =
            if found.is_empty() { &["*", "-", "+"] } else { &[",", "and", ", and", "/"] };
        is_leading &= joints.contains(&before.trim());
        let has_words = code.rsplit('.').next().is_some_and(|last| {
            last.split('_').filter(|word| word.chars().count() > 1).count() > 1
        });
        if code.split('.').all(is_identifier) && (is_leading || has_words) {
            found.push(code);
        }
    }
    found
}

/// Each name in a section of main results of the file `text`, with its line, counted from 1.
pub fn listed_main_results(text: &str) -> Vec<(u32, &str)> {
    let mut all = Vec::new();
    for (first, docstring) in module_docstrings(text) {
        // The level of the section's heading, while the lines are inside it.
        let mut level = None;
        for (line, number) in docstring.lines().map(str::trim).zip(first..) {
            match line.len() - line.trim_start_matches('#').len() {
                0 if level.is_some() => {
                    all.extend(names(line).into_iter().map(|name| (number, name)))
                }
                own if own == 0 || level.is_some_and(|level| own > level) => {}
                own => level = is_main_heading(line).then_some(own),
            }
        }
    }
    all
}
