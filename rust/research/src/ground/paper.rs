//! A paper, and the normalisation of its ids: arXiv ids, DOIs and citation keys.

use percent_encoding::percent_decode_str;
use serde::Serialize;

use super::date::Date;
use super::words::first_chars;

/// A longer title is truncated to this many characters.
const MAX_TITLE_CHARS: usize = 500;
const MAX_ABSTRACT_CHARS: usize = 5_000;
const MAX_LABEL_CHARS: usize = 80;

/// A paper's ids, title, abstract, date and references.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Paper {
    /// The paper's ids, each as [`canonical`] spells it.
    pub ids: Vec<String>,
    /// The paper's title, which may be empty.
    pub title: String,
    /// The paper's abstract, which may be empty.
    #[serde(rename = "abstract")]
    pub summary: String,
    /// The date of publication.
    pub date: Option<Date>,
    /// The ids of the papers that this paper cites.
    #[serde(skip)]
    pub references: Vec<String>,
    /// Whether Semantic Scholar marks the citation of this paper as influential.
    #[serde(skip)]
    pub influential: bool,
}

impl Paper {
    /// A paper with this title and abstract, or `None` if neither has a letter or a digit.
    pub fn new(title: &str, summary: &str) -> Option<Self> {
        let (title, summary) =
            (first_chars(title, MAX_TITLE_CHARS), first_chars(summary, MAX_ABSTRACT_CHARS));
        let paper = Self { title, summary, ..Self::default() };
        paper.text().contains(char::is_alphanumeric).then_some(paper)
    }

    /// The title and the abstract as one text, for embedding and keyword search.
    pub fn text(&self) -> String {
        let stop = if self.title.is_empty() || self.summary.is_empty() { "" } else { ". " };
        format!("{}{stop}{}", self.title, self.summary)
    }

    /// The paper's title, or else the start of its abstract.
    pub fn label(&self) -> String {
        if self.title.is_empty() {
            first_chars(&self.summary, MAX_LABEL_CHARS)
        } else {
            self.title.clone()
        }
    }

    /// Whether this paper lists `other` among its references.
    pub fn cites(&self, other: &Self) -> bool {
        other.ids.iter().any(|id| self.references.contains(id))
    }

    /// Whether this paper and `other` share an id or have the same title.
    pub fn is(&self, other: &Self) -> bool {
        self.ids.iter().any(|id| other.ids.contains(id))
            || !self.title.is_empty() && self.title.eq_ignore_ascii_case(&other.title)
    }
}

fn strip_prefixes<'t>(text: &'t str, prefixes: &[&str]) -> &'t str {
    prefixes
        .iter()
        .fold(text, |text, prefix| text.strip_prefix(prefix).unwrap_or(text).trim_start())
}

fn is_number(text: &str, digits: std::ops::RangeInclusive<usize>) -> bool {
    digits.contains(&text.len()) && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Parses an arXiv id such as `2106.15928` or `math/0211159`. Drops any version or subject class.
fn arxiv(text: &str) -> Option<String> {
    let id = text.split([' ', '?', '#']).next()?.trim_end_matches('/').trim_end_matches(".pdf");
    let id = id.rsplit_once('v').filter(|(_, n)| is_number(n, 1..=3)).map_or(id, |pair| pair.0);
    if let Some((archive, number)) = id.split_once('/') {
        let archive = archive.split('.').next()?;
        let is_archive = archive.starts_with(|c: char| c.is_ascii_lowercase())
            && archive.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'-');
        return (is_archive && is_number(number, 7..=7)).then(|| format!("{archive}/{number}"));
    }
    let (month, number) = id.split_once('.')?;
    (is_number(month, 4..=4) && is_number(number, 4..=5)).then(|| id.to_owned())
}

/// Parses an arXiv id or a DOI, which may be bare, prefixed or a URL. Returns it in Semantic
/// Scholar's form, `ARXIV:…` or `DOI:…`.
pub fn public_id(text: &str) -> Option<String> {
    let mut text = text.trim().to_lowercase();
    if text.starts_with("http") {
        text = percent_decode_str(&text).decode_utf8_lossy().to_lowercase();
    }
    let bare = strip_prefixes(&text, &["https://", "http://", "www.", "dx.", "doi.org/", "doi:"]);
    let at_arxiv =
        ["10.48550/arxiv.", "arxiv.org/abs/", "arxiv.org/pdf/", "arxiv.org/html/", "arxiv:"];
    if let Some(id) = arxiv(strip_prefixes(bare, &at_arxiv)) {
        return Some(format!("ARXIV:{id}"));
    }
    let (registrant, suffix) = bare.strip_prefix("10.")?.split_once('/')?;
    let is_doi = registrant.split('.').all(|part| is_number(part, 1..=9)) && !suffix.is_empty();
    is_doi.then(|| format!("DOI:{bare}"))
}

/// The normal form of `id`: its [`public_id`], or else `id` trimmed and in lower case.
pub fn canonical(id: &str) -> String {
    public_id(id).unwrap_or_else(|| id.trim().to_lowercase())
}
