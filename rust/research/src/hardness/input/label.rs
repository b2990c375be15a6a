//! Recognises the label that starts a statement in prose, such as "Conjecture 2".

use std::sync::LazyLock;

use regex::Regex;

use crate::hardness::pattern::pattern;

/// The words that label a statement, as alternatives of a regular expression.
const KINDS: &str =
    "Conjecture|Theorem|Lemma|Proposition|Corollary|Problem|Question|Claim|Hypothesis";

/// Matches "**Conjecture 2.1 (Goldbach).**", but not running text such as "Conjecture 2 implies…".
static NUMBERED: LazyLock<Regex> = LazyLock::new(|| {
    pattern(&format!(
        r"(?x)^(?:\[[\ xX]\]\s+)?[*_]*
        ((?:Open\s+(?i:{KINDS})|{KINDS}|CONJECTURE)
          (?:\s+(?:[A-Z]\.?)?\d+(?:\.\d+)*[a-z]?|\s+[A-Z]\b)?)
        (?:[*_]*\s*\(([^()\n]*)\))?
        (?:[.:]?[*_]+[.:]?(?:\s+|$)|[.:](?:\s+|$)|\s+[-–—]\s+|\s*\n|$)",
    ))
});

/// Matches the first line of a callout such as `[!conjecture] Goldbach`, if more lines follow.
static CALLOUT: LazyLock<Regex> =
    LazyLock::new(|| pattern(&format!(r"^\[!((?i:{KINDS}))\][-+]?[ \t]*(?:([^\n]*)\n)?")));

/// Matches an optional task-list checkbox, and then a bold name, as in "**Goldbach**: …".
static BOLD: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"^(?:\[[ xX]\]\s+)?(?:\*\*([^*\n]+?)(?:[.:]\*\*|\*\*\s*[-.:–—])\s+)?")
});

static KIND: LazyLock<Regex> = LazyLock::new(|| pattern(&format!(r"\b(?i:{KINDS})\b")));

/// What stands before a statement.
#[derive(Default)]
pub struct Label {
    /// The statement's id, or nothing.
    pub id: String,
    /// The number of bytes before the statement.
    pub length: usize,
}

impl Label {
    /// The label of `text`, if it starts with the kind of a statement.
    pub fn formal(text: &str) -> Option<Self> {
        if let Some(found) = CALLOUT.captures(text) {
            let title = found.get(2).map_or("", |title| title.as_str());
            return Some(Self { id: title.into(), length: found[0].len() });
        }
        let found = NUMBERED.captures(text)?;
        let named = |name: regex::Match| format!("{} ({})", &found[1], name.as_str());
        Some(Self { id: found.get(2).map_or(found[1].into(), named), length: found[0].len() })
    }

    /// The bold name of `text`, or else a label with no id.
    fn bold(text: &str) -> Self {
        BOLD.captures(text).map_or_else(Self::default, |found| {
            let id = found.get(1).map_or("", |name| name.as_str()).into();
            Self { id, length: found[0].len() }
        })
    }

    /// The formal label of `text`, or else its bold name, or else an empty one.
    pub fn any(text: &str) -> Self {
        Self::formal(text).unwrap_or_else(|| Self::bold(text))
    }
}

/// Whether `text` starts with something that gives a statement its id.
pub fn is_named(text: &str) -> bool {
    !Label::any(text).id.is_empty()
}

/// Whether `name` has the kind of a statement in it, as "Goldbach's conjecture" does.
pub fn names_a_statement(name: &str) -> bool {
    KIND.is_match(name)
}

/// Whether `text` starts with a formal label, or with a bold name that has a statement's kind.
pub fn is_labelled(text: &str) -> bool {
    Label::formal(text).is_some() || names_a_statement(&Label::bold(text).id)
}

/// Whether `text` is a callout that holds a statement.
pub fn is_callout(text: &str) -> bool {
    CALLOUT.is_match(text)
}
