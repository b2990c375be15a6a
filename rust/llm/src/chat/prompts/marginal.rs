//! Checks that a repair is marginal: that the repaired statement stays close to the original.

use std::collections::BTreeSet;

use super::lean::first_word;

const CONNECTIVES: [&str; 6] = ["∀", "∃", "↔", "∧", "∨", "¬"];

/// The least Jaccard similarity of the two sets of tokens, in percent.
const MIN_SIMILARITY: usize = 70;

/// The ASCII spellings of symbols, each with its Unicode spelling.
const SPELLINGS: [(&str, &str); 13] = [
    ("forall", "∀"),
    ("exists", "∃"),
    ("Exists", "∃"),
    ("<->", "↔"),
    ("Iff", "↔"),
    ("/\\", "∧"),
    ("And", "∧"),
    ("\\/", "∨"),
    ("Or", "∨"),
    ("Not", "¬"),
    ("->", "→"),
    ("<=", "≤"),
    (">=", "≥"),
];

/// Whether `repaired` has each quantifier and connective as often as `original`, and shares enough
/// of its tokens. The error says which check failed.
pub fn check_marginal_repair(original: &str, repaired: &str) -> Result<(), String> {
    // Connectives in a comment would count as if they were in the statement.
    if ["--", "/-"]
        .iter()
        .any(|mark| repaired.matches(mark).count() > original.matches(mark).count())
    {
        return Err("the repair adds a comment".into());
    }
    let both = [original, repaired].map(tokens);
    for connective in CONNECTIVES {
        let [before, after] =
            both.each_ref().map(|all| all.iter().filter(|token| **token == connective).count());
        if before != after {
            return Err(format!(
                "the repair changes the number of {connective} from {before} to {after}"
            ));
        }
    }
    let [before, after] = both.map(BTreeSet::from_iter);
    let similarity =
        100 * before.intersection(&after).count() / before.union(&after).count().max(1);
    if similarity < MIN_SIMILARITY {
        return Err(format!(
            "the repair shares {similarity}% of the tokens, and {MIN_SIMILARITY}% are needed"
        ));
    }
    Ok(())
}

/// The names, numbers and symbols of `statement`, with each symbol in its Unicode spelling.
fn tokens(statement: &str) -> Vec<&str> {
    let mut tokens = Vec::new();
    let mut rest = statement.trim_start();
    while let Some(first) = rest.chars().next() {
        let token = match first_word(rest) {
            "" => {
                let operator = SPELLINGS.iter().find(|(ascii, _)| rest.starts_with(ascii));
                operator.map_or(&rest[..first.len_utf8()], |(ascii, _)| ascii)
            }
            word => word,
        };
        let spelling = SPELLINGS.iter().find(|(ascii, _)| *ascii == token);
        tokens.push(spelling.map_or(token, |(_, unicode)| unicode));
        rest = rest[token.len()..].trim_start();
    }
    tokens
}
