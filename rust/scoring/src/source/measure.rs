//! The two measures of source text: S and own lines.

use super::lexer::tokens;
use super::normalise::collapse_whitespace;

/// S: the Unicode scalar values of `text`, with comments dropped, each run of whitespace made one
/// space, and the ends trimmed.
pub fn statement_length(text: &str) -> u32 {
    let mut length = 0;
    collapse_whitespace(text, |_| length += 1);
    length
}

/// The lines of `proof` that hold more than comments and blanks, and at least 1. The first line is
/// the one that ends the statement, and a lone `by` there does not count.
pub fn own_lines(proof: &str) -> u32 {
    let (mut lines, mut counted, mut skip_by) = (0, false, true);
    for token in tokens(proof) {
        if token.is_trivia() {
            if token.text.contains('\n') {
                (counted, skip_by) = (false, false);
            }
        } else if !(std::mem::take(&mut skip_by) && token.text == "by") {
            let further = token.text.lines().skip(1).filter(|line| !line.trim().is_empty());
            lines += u32::from(!counted) + further.count() as u32;
            counted = true;
        }
    }
    lines.max(1)
}
