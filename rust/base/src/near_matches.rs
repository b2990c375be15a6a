//! Finds what a user may have meant by a name that does not exist.

const SUGGESTED: usize = 4;

/// Longer names than this are no typing mistakes, and comparing them takes quadratic time.
const LONGEST: usize = 256;

/// The few `names` that are nearest to `wanted`: a slip away, or the same in another namespace.
pub fn near_matches<S: AsRef<str>>(wanted: &str, names: impl Iterator<Item = S>) -> Vec<String> {
    let wanted = wanted.to_lowercase();
    let tolerance = (wanted.chars().count() / 4).clamp(1, 3);
    let distance = |text: &str| {
        let comparable = text.len().abs_diff(wanted.len()) <= tolerance && text.len() <= LONGEST;
        let slips = comparable.then(|| strsim::osa_distance(&text.to_lowercase(), &wanted));
        slips.filter(|&slips| slips <= tolerance)
    };
    let last = wanted.rsplit('.').next().unwrap_or_default();
    let rank = |name: &str| {
        let inner = name.match_indices('.').filter_map(|(dot, _)| distance(&name[dot + 1..]));
        let elsewhere = name.rsplit('.').next().is_some_and(|end| end == last);
        (distance(name).map(|slips| 2 * slips).into_iter())
            .chain(inner.map(|slips| 2 * slips + 1))
            .chain(elsewhere.then_some(4))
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
    found.into_iter().take(SUGGESTED).map(|(_, _, name)| name).collect()
}
