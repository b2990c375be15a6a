//! Splits prose and Lean names into words, by the same rules.

/// The runs of letters or digits in `text`, also split at `camelCase` boundaries.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric()).flat_map(|mut rest| {
        std::iter::from_fn(move || {
            let mut pairs = rest.chars().zip(rest.char_indices().skip(1));
            let boundary =
                pairs.find(|&(before, (_, c))| !before.is_uppercase() && c.is_uppercase());
            let word;
            (word, rest) = rest.split_at(boundary.map_or(rest.len(), |(_, (at, _))| at));
            (!word.is_empty()).then_some(word)
        })
    })
}

/// The first `max` characters of `text`, after each run of whitespace is replaced by one space.
pub fn first_chars(text: &str, max: usize) -> String {
    let words = text.split_whitespace().flat_map(|word| [" ", word]);
    words.skip(1).flat_map(str::chars).take(max).collect()
}
