//! The keywords of formulas: whole identifiers, operators, and pairs of them that are adjacent.

use super::keywords::{Term, term};

/// Brackets and punctuation, which say little about a formula.
const SEPARATORS: &str = "()[]{},.`$\\";

fn is_in_identifier(c: char) -> bool {
    c.is_alphanumeric() || "_'?!".contains(c)
}

/// The identifiers and the operators of `formula`. Each part of a dotted name counts by itself.
pub fn symbols(formula: &str) -> impl Iterator<Item = &str> {
    formula.split(|c: char| c.is_whitespace() || SEPARATORS.contains(c)).flat_map(|mut rest| {
        std::iter::from_fn(move || {
            let is_identifier = is_in_identifier(rest.chars().next()?);
            let end = rest.find(|c| is_in_identifier(c) != is_identifier).unwrap_or(rest.len());
            let symbol;
            (symbol, rest) = rest.split_at(end);
            Some(symbol)
        })
    })
}

/// The terms of `formula`: each symbol, the parts of one that has a `_`, and each adjacent pair.
pub fn formula_terms(formula: &str) -> impl Iterator<Item = Term> {
    let parts = symbols(formula).filter(|symbol| symbol.contains('_')).flat_map(|s| s.split('_'));
    let pairs = symbols(formula).zip(symbols(formula).skip(1));
    symbols(formula).chain(parts).map(term).chain(pairs.map(|(a, b)| term(&format!("{a} {b}"))))
}

/// The formulas in `prose`: what stands between backticks, or between dollar signs.
pub fn formulas_in(prose: &str) -> impl Iterator<Item = &str> {
    ['`', '$'].into_iter().flat_map(|mark| prose.split(mark).skip(1).step_by(2))
}
