//! Compiles the constant regular expressions of this module.

#[allow(clippy::unwrap_used, reason = "each pattern is a constant")]
pub fn pattern(pattern: &str) -> regex::Regex {
    regex::Regex::new(pattern).unwrap()
}
