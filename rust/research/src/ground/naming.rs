//! Turns prose and formulas into the words that Lean's naming convention uses for them.

use super::words::words;

/// The shortest start of a word that may abbreviate it, as `mul` does `multiplication`.
const SHORTEST_ABBREVIATION: usize = 3;

/// The longest such start.
const LONGEST_ABBREVIATION: usize = 9;

/// Pieces of lower-case text, each with the words that stand for it in names. Abbreviations that are
/// just the start of a word are left out.
const CONVENTION: &str = "\
    greatest common:gcd|least common:lcm|divide:dvd|divisib:dvd|divisor:dvd|multiple:dvd|∣:dvd|\
    remainder:mod|quotient:div|product:mul prod|times:mul|sum:add|plus:add|difference:sub|\
    minus:sub|square root:sqrt|square:sq|exponent:pow|absolute:abs|less:lt le|smaller:lt le|\
    greater:lt le|larger:lt le|at most:le|at least:le|bound:le lt|equal:eq|not equal:ne|\
    distinct:ne|nonzero:ne zero|non-zero:ne zero|non-negative:nonneg|only if:iff|equivalent:iff|\
    element:mem|contain:mem|belong:mem|concatenat:append|natural:nat|bitvector:bit vec|\
    commute:comm|itself:self|unique:unique inj|there is:exists|for all:forall|every:forall|\
    empty list:nil|no duplicate:nodup|≤:le|≥:le|<:lt|>:lt| = :eq|≠:ne|↔:iff|¬:not|∧:and|∨:or|\
    ∀:forall|∃:exists|∈:mem|∉:not mem|⊆:subset|∪:union|∩:inter| + :add| - :sub| * :mul| / :div|\
    %:mod|^:pow|++:append|:: :cons|∘:comp|⁻¹:inv|•:smul|∑:sum|∏:prod|⊔:sup|⊓:inf|⊤:top|⊥:bot|\
    <<<:shift left|>>>:shift right|&&&:and|^^^:xor|~~~:not|0:zero|1:one|2:two";

/// The words that the name of a theorem about `text` might have.
pub fn name_words(text: &str) -> String {
    let lower = text.to_lowercase();
    let entries = CONVENTION.split('|').filter_map(|entry| entry.rsplit_once(':'));
    let conventional = entries.filter(|(piece, _)| lower.contains(piece)).map(|entry| entry.1);
    let starts = words(text).flat_map(|word| {
        let ends = word.char_indices().map(|(end, _)| end);
        let ends = ends.take(LONGEST_ABBREVIATION + 1).skip(SHORTEST_ABBREVIATION);
        ends.map(|end| &word[..end]).chain([word])
    });
    Vec::from_iter(conventional.chain(starts)).join(" ")
}
