//! What the views of a review share.

use interesting_base::text::{self, count, counted};
use interesting_project::review::{Base, Finding, Kind, MAX_HIGHLIGHTS, Review, Reviewed, Status};
use interesting_scoring::record::Marks;
use serde::Deserialize;

use crate::choices::Choice;
use crate::output;

/// The fields of a theorem's record that the views show.
#[derive(Deserialize)]
pub struct ShownRecord {
    pub name: String,
    pub file: Option<String>,
    pub line: u32,
    own_lines: u32,
    proof_lines: u32,
    interestingness: f64,
    /// A review from version 0.1.0 has none.
    significance: Option<f64>,
    percentile: f64,
    users: u32,
    alias_of: Option<String>,
    twin_of: Option<String>,
    #[serde(flatten)]
    pub marks: Marks,
}

/// A review, as it is read back from JSON.
pub type Shown = Review<ShownRecord>;

/// The word for `kind` in options and in JSON.
pub fn word(kind: Kind) -> String {
    kind.spelling().get_name().to_owned()
}

/// The severity of a finding: whether it fails the gate, is a likely mistake, or is just worth knowing.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Level {
    Error,
    Warning,
    Note,
}

impl Level {
    pub fn of(finding: &Finding, fails: impl Fn(&Finding) -> bool) -> Self {
        match finding.kind() {
            _ if fails(finding) => Self::Error,
            Kind::ChangedStatement | Kind::Instance => Self::Note,
            _ => Self::Warning,
        }
    }
}

/// The path of `file` in the repository.
pub fn in_repository(review: &Shown, file: &str) -> String {
    format!("{}{}", review.base.folder, file.replace(std::path::MAIN_SEPARATOR, "/"))
}

/// The first line of every view. `code` formats a name.
pub fn summary(review: &Shown, code: impl Fn(&str) -> String) -> String {
    let with = |status| review.theorems.iter().filter(|theorem| theorem.status == status).count();
    let Base { reference, commit, .. } = &review.base;
    format!(
        "{} added, {} changed and {} removed since {} ({}). {}.",
        counted(with(Status::Added), "theorem"),
        count(with(Status::Changed) as u64),
        count(review.deleted().len() as u64),
        code(reference),
        code(commit.get(..10).unwrap_or(commit)),
        counted(review.findings.len(), "finding")
    )
}

/// The branch's main results, each with its row. `--from` may bring one that has no row.
pub fn highlights(review: &Shown) -> impl Iterator<Item = (&ShownRecord, &str)> {
    review.highlights.iter().take(MAX_HIGHLIGHTS).filter_map(|highlight| {
        let theorem =
            review.theorems.iter().find(|theorem| theorem.record.name == highlight.name)?;
        Some((&theorem.record, highlight.statement.as_str()))
    })
}

/// The headings of the table of theorems.
pub const HEADINGS: [&str; 10] =
    ["I new", "V new", "own", "I", "pct", "V", "users", "sig", "status", "theorem"];

/// How many of [`HEADINGS`] are over numbers.
pub const NUMERIC: usize = 8;

/// The text under the table of theorems.
pub fn legend(review: &Shown) -> String {
    format!(
        "I = 100 · V / L. \"New\" takes the base library as given, and so counts what this branch \
         contributes. pct is the share of the {} with a lower I, and sig is significance.",
        counted(review.population.theorems, "theorem")
    )
}

/// The cells under [`HEADINGS`], with `name` for the theorem's name.
pub fn cells(
    theorem: &Reviewed<ShownRecord>,
    name: &str,
    code: impl Fn(&str) -> String,
) -> [String; 10] {
    let Reviewed { record, given_base, .. } = theorem;
    let status = match theorem.status {
        Status::Added => "added",
        Status::Changed if theorem.statement_changed => "changed statement",
        Status::Changed => "changed proof",
    };
    let relatives = [
        ("duplicate of", &theorem.duplicate_of),
        ("was", &theorem.renamed_from),
        ("alias of", &record.alias_of),
        ("twin of", &record.twin_of),
    ];
    let remarks = relatives
        .into_iter()
        .filter_map(|(relation, other)| Some(format!(" ({relation} {})", code(other.as_ref()?))));
    [
        text::interestingness(given_base.interestingness),
        count(given_base.proof_lines),
        count(record.own_lines),
        text::interestingness(record.interestingness),
        text::percentile(record.percentile),
        count(record.proof_lines),
        count(record.users),
        record.significance.map(text::interestingness).unwrap_or_default(),
        status.into(),
        output::marked(name, record.marks) + &String::from_iter(remarks),
    ]
}
