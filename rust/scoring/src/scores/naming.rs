//! What a theorem's name says of its standing in its module.

use rustc_hash::FxHashSet;

use crate::library::{Library, Node};

/// The words that mark a name as auxiliary, where they stand between its dots and underscores.
const AUXILIARY_WORDS: [&str; 5] = ["aux", "helper", "go", "loop", "Internal"];

/// The words that mark a name as auxiliary, where they stand inside a longer one.
const AUXILIARY_PARTS: [&str; 2] = ["Aux", "Helper"];

/// The characters that authors append to a name to get that of a variant.
const PRIMES: [char; 5] = ['\'', '₀', '₁', '₂', '₃'];

/// Whether the theorem `node` is private, or its name marks it as auxiliary.
pub fn is_auxiliary(library: &Library, node: Node) -> bool {
    let name = library.name(node);
    let mut words =
        name.split(['.', '_']).map(|word| word.trim_end_matches(|c: char| !c.is_alphabetic()));
    let has_part = |part: &str| {
        let goes_on = |rest: &str| rest.starts_with(|c: char| c.is_ascii_lowercase());
        name.split(part).skip(1).any(|rest| !goes_on(rest))
    };
    library.is_private(node)
        || words.any(|word| AUXILIARY_WORDS.contains(&word))
        || AUXILIARY_PARTS.into_iter().any(has_part)
}

/// The last component of the name of `node`.
fn short_name<'l>(library: &'l Library, node: Node) -> &'l str {
    library.name(node).rsplit('.').next().unwrap_or_default()
}

/// The name of `node` without the [`PRIMES`] at its end.
pub fn unprimed<'l>(library: &'l Library, node: Node) -> &'l str {
    library.name(node).trim_end_matches(PRIMES)
}

/// Whether the last component of the name of `longer` contains that of `shorter`, and more.
pub fn extends(library: &Library, longer: Node, shorter: Node) -> bool {
    let (longer, shorter) = (short_name(library, longer), short_name(library, shorter));
    longer.len() > shorter.len() && longer.contains(shorter)
}

/// Those of a module's sorted `theorems` that another is named after, perhaps repeatedly. The other's
/// name then starts with the same words, or it [`extends`] the name and one of the two uses the other.
pub fn namesakes(library: &Library, theorems: &[Node]) -> Vec<Node> {
    let stem = |node| short_name(library, node).trim_end_matches(PRIMES);
    let beginnings: FxHashSet<_> = (theorems.iter().map(|&node| stem(node)))
        .flat_map(|name| name.match_indices('_').map(move |(at, _)| &name[..at]))
        .collect();
    let mut found = Vec::new();
    for &node in theorems {
        found.extend(beginnings.contains(stem(node)).then_some(node));
        for &lemma in library.lemmas(node).iter().filter(|l| theorems.binary_search(l).is_ok()) {
            found.extend(extends(library, node, lemma).then_some(lemma));
            found.extend(extends(library, lemma, node).then_some(node));
        }
    }
    found
}
