//! Finds what a user may have meant by a name that does not exist.

/// The maximum number of names that are suggested.
const MAX_SUGGESTIONS: usize = 4;

/// Longer names are not compared, since that takes quadratic time.
const MAX_NAME_LENGTH: usize = 256;

/// One typing mistake is tolerated for this many characters of a name.
const CHARS_PER_EDIT: usize = 4;

/// The maximum edit distance of a suggestion.
const MAX_EDITS: usize = 3;

/// The rank of a name that shares only its last component. Lower is better: a name has the rank
/// `2 · edits`, or one more if a namespace must be dropped first.
const OTHER_NAMESPACE_RANK: usize = 4;

/// The few `names` nearest to `wanted`: within a small edit distance, or in another namespace.
pub fn near_matches<S: AsRef<str>>(wanted: &str, names: impl Iterator<Item = S>) -> Vec<String> {
    let wanted = wanted.to_lowercase();
    let tolerance = (wanted.chars().count() / CHARS_PER_EDIT).clamp(1, MAX_EDITS);
    let distance = |text: &str| {
        let comparable =
            text.len().abs_diff(wanted.len()) <= tolerance && text.len() <= MAX_NAME_LENGTH;
        let edits = comparable.then(|| strsim::osa_distance(&text.to_lowercase(), &wanted));
        edits.filter(|&edits| edits <= tolerance)
    };
    let last = wanted.rsplit('.').next().unwrap_or_default();
    let rank = |name: &str| {
        let inner = name.match_indices('.').filter_map(|(dot, _)| distance(&name[dot + 1..]));
        let has_same_last = name.rsplit('.').next().is_some_and(|end| end == last);
        (distance(name).map(|edits| 2 * edits).into_iter())
            .chain(inner.map(|edits| 2 * edits + 1))
            .chain(has_same_last.then_some(OTHER_NAMESPACE_RANK))
            .min()
    };
    let mut found: Vec<_> = names
        .filter_map(|name| {
            let name = name.as_ref();
            Some((rank(name)?, name.len(), name.to_owned()))
        })
        .collect();
    found.sort_unstable();
    found.dedup();
    found.into_iter().take(MAX_SUGGESTIONS).map(|(_, _, name)| name).collect()
}
