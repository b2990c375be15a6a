//! Finds the statements of a LaTeX document: its environments such as `conjecture`.

use std::sync::LazyLock;

use regex::Regex;
use rustc_hash::FxHashSet;

use super::entry::{Entry, MAX_STATEMENTS};
use super::label::names_a_statement;
use super::lines::Lines;
use super::markdown;
use super::notes::Notes;
use crate::hardness::pattern::pattern;

/// Usual names of environments that are not a statement's kind in full.
const SHORT_NAMES: [&str; 9] =
    ["conj", "thm", "lem", "prop", "cor", "prob", "ques", "hyp", "openproblem"];

/// Matches a comment. Group 1 is the line before it.
static COMMENT: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?m)^((?:[^\\%\n]|\\.)*)%.*$"));

/// Matches the declaration of an environment, with its name and its printed name.
static DECLARATION: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"\\newtheorem\*?\s*\{([^{}]*)\}\s*(?:\[[^\[\]]*\])?\s*\{([^{}]*)\}"));

/// Matches the `begin` or `end` of an environment, with its name.
static DELIMITER: LazyLock<Regex> = LazyLock::new(|| pattern(r"\\(begin|end)\s*\{([^{}*]*)\*?\}"));

/// Matches the optional title of an environment, which may hold a `\cite[page]{key}`.
static TITLE: LazyLock<Regex> = LazyLock::new(|| pattern(r"^\s*\[((?:[^\[\]]|\[[^\[\]]*\])*)\]"));

static LABEL: LazyLock<Regex> = LazyLock::new(|| pattern(r"\\label\s*\{([^{}]*)\}"));

/// Matches a line that has nothing but commands, such as `\section{Primes}`.
static MARKUP: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^(?:\s|\\[A-Za-z]+\*?(?:\[[^\]]*\]|\{[^{}]*\})*)*$"));

/// Whether `text` is LaTeX, and not Markdown with formulas.
pub fn is_latex(text: &str) -> bool {
    let opens = |found: regex::Captures| &found[2] == "document" || is_usual(&found[2]);
    DELIMITER.captures_iter(text).any(opens)
}

fn is_usual(environment: &str) -> bool {
    names_a_statement(environment) || SHORT_NAMES.contains(&environment)
}

/// `text` without what is outside `document`. Line numbers are kept.
fn document_body(text: &str) -> String {
    let (preamble, body) = text.split_once(r"\begin{document}").unwrap_or(("", text));
    let body = body.split_once(r"\end{document}").map_or(body, |parts| parts.0);
    "\n".repeat(preamble.matches('\n').count()) + body
}

/// The entry for an environment that holds `inside`. Its id is its title, or else its label.
fn entry(lines: std::ops::Range<usize>, inside: &str) -> Entry {
    let title = TITLE.captures(inside);
    let statement = &inside[title.as_ref().map_or(0, |title| title[0].len())..];
    let id = title.or_else(|| LABEL.captures(statement));
    Entry::on_lines(lines, &LABEL.replace_all(statement, ""))
        .with_default_id(id.as_ref().map_or("", |id| &id[1]))
}

/// The statements of `text`. With no environment for one, its body is read as prose.
pub fn notes(text: &str) -> Notes {
    let text = COMMENT.replace_all(text, "$1");
    let declared = DECLARATION.captures_iter(&text).filter(|found| names_a_statement(&found[2]));
    let declared = FxHashSet::from_iter(declared.map(|found| found[1].to_owned()));
    let body = document_body(&text);
    let (lines, mut entries) = (Lines::new(&body), Vec::new());
    let is_wanted = |found: &regex::Captures| declared.contains(&found[2]) || is_usual(&found[2]);
    let mut delimiters = DELIMITER.captures_iter(&body).filter(is_wanted).peekable();
    while let Some(begin) = delimiters.find(|found| &found[1] == "begin") {
        let opening = begin.get_match().range();
        entries.push(match delimiters.next_if(|end| &end[1] == "end" && end[2] == begin[2]) {
            Some(end) => {
                let closing = end.get_match().range();
                entry(lines.of(&(opening.start..closing.end)), &body[opening.end..closing.start])
            }
            None => {
                let mut entry = Entry::on_lines(lines.of(&opening), "");
                entry.syntax_error = Some(format!(r"it has no \end{{{}}}", &begin[2]));
                entry
            }
        });
        if entries.len() > MAX_STATEMENTS {
            break;
        }
    }
    if entries.is_empty() {
        return markdown::notes(&body);
    }
    let prose = body.lines().zip(1..).filter(|line| !MARKUP.is_match(line.0));
    Notes::new(entries, prose.map(|(_, number)| number..number + 1))
}
