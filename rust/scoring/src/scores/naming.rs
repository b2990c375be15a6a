//! What a theorem's name says of its standing in its module.

use rustc_hash::FxHashSet;

use crate::library::{Library, Node};

/// The words that mark a name as auxiliary, as they are written at its start and inside it.
const AUXILIARY_WORDS: [(&str, &str); 2] = [("aux", "Aux"), ("helper", "Helper")];

/// The characters that authors append to a name to get that of a variant.
const PRIMES: [char; 5] = ['\'', '₀', '₁', '₂', '₃'];

/// Whether the theorem `node` is private, or has one of the [`AUXILIARY_WORDS`] in its name.
pub fn is_auxiliary(library: &Library, node: Node) -> bool {
    let name = library.name(node);
    let has = |word: &str, starts_part: bool| {
        name.match_indices(word).any(|(at, _)| {
            (!starts_part || at == 0 || name[..at].ends_with(['_', '.']))
                && !name[at + word.len()..].starts_with(|c: char| c.is_ascii_lowercase())
        })
    };
    library.is_private(node)
        || AUXILIARY_WORDS.iter().any(|(first, inner)| has(first, true) || has(inner, false))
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
