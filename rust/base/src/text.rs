//! How numbers and lists of names are written in messages and tables.
//!
//! The editor's messages and the web pages write the same forms in Lean and in TypeScript.
//! `tests/fixtures/number-formats.json` holds the cases that all three must pass.

use thousands::Separable;

/// How many names [`list`] spells out.
pub const MAX_LISTED: usize = 5;

/// `number` with commas between its thousands: `12,345`.
pub fn count(number: impl Into<u64>) -> String {
    number.into().separate_with_commas()
}

/// `number` and `noun`, in the plural unless the number is 1: `2 theorems`.
pub fn counted(number: usize, noun: &str) -> String {
    format!("{} {noun}{}", count(number as u64), if number == 1 { "" } else { "s" })
}

/// A value of interestingness, to two decimals, with halves rounded up. Only an exact 0 is shown as `0.00`.
pub fn interestingness(value: f64) -> String {
    let rounded = (value * 100.0).round() / 100.0;
    if rounded == 0.0 && value > 0.0 { "<0.01".into() } else { format!("{rounded:.2}") }
}

/// A percentile, rounded down so that no theorem is shown as above 100% of its own population.
pub fn percentile(percentile: f64) -> String {
    format!("{:.1}", (percentile * 10.0).floor() / 10.0)
}

/// The first few of `names` in backticks, and how many more there are.
pub fn list(names: &[String]) -> String {
    let quoted: Vec<_> = names.iter().take(MAX_LISTED).map(|name| format!("`{name}`")).collect();
    match names.len() - quoted.len() {
        0 => quoted.join(", "),
        more => format!("{} and {more} more", quoted.join(", ")),
    }
}

/// A sentence to append to an error that suggests `names`, or nothing if there are none.
pub fn did_you_mean(names: &[String]) -> String {
    if names.is_empty() { String::new() } else { format!(" Did you mean {}?", list(names)) }
}
