//! Picks the statement or the proof out of a model's reply. Lean's parser reads it later.

use interesting_scoring::source::declares_theorem;

use super::reply;

/// Common tactics. A proof that starts with one of them needs a `by` in front.
const TACTICS: &str = "aesop all_goals apply by_cases by_contra cases classical constructor decide \
    exact ext fun_induction funext grind induction intro intros linarith norm_num obtain omega \
    rcases refine ring rintro rw simp simp_all simpa split subst unfold";

/// The proposition or the theorem in `text`, which may be in a code block.
pub fn statement(text: &str) -> Option<String> {
    let code = reply::code_blocks(text, false).first()?.trim().trim_matches('`').trim();
    (!code.is_empty()).then(|| code.to_owned())
}

/// The proof in the reply `text`: a whole file if it declares a theorem, and otherwise a term that
/// is indented so that it can follow `:=` at any column.
pub fn proof(text: &str, is_truncated: bool) -> Option<String> {
    let blocks = reply::code_blocks(text, is_truncated);
    let explicit = blocks.iter().rev().find_map(|block| explicit_proof(block));
    let proof = explicit.or(blocks.last().copied())?.replace('\t', "  ");
    if declares_theorem(&proof) {
        return Some(proof.trim().to_owned());
    }
    let start = proof.trim_start();
    match first_word(start) {
        _ if start.is_empty() => None,
        "by" if start[2..].trim().is_empty() => None,
        "by" if !start.trim_end().contains('\n') => Some(start.trim_end().to_owned()),
        "by" => Some(format!("by\n{}", indented(&start[2..]))),
        word if TACTICS.split(' ').any(|tactic| tactic == word) => {
            Some(format!("by\n{}", indented(&proof)))
        }
        _ => Some(indented(&proof).trim_start().to_owned()),
    }
}

/// The part of `code` that is clearly a proof: a theorem, or what starts with `by` or follows `:=`.
fn explicit_proof(code: &str) -> Option<&str> {
    let start = code.trim_start();
    if first_word(start) == "by" || declares_theorem(code) {
        return Some(start);
    }
    let mut from_each_line = code.rmatch_indices('\n').map(|(at, _)| &code[at + 1..]);
    start.strip_prefix(":=").or_else(|| {
        from_each_line.find(|rest| rest.lines().next().is_some_and(|line| line.trim_end() == "by"))
    })
}

/// `text` with its outermost lines indented by two spaces. The first line may have followed other
/// text, so its own indentation is ignored.
fn indented(text: &str) -> String {
    let (first, rest) = text.split_once('\n').unwrap_or((text, ""));
    let first = first.trim();
    let rest: Vec<_> = rest.lines().map(str::trim_end).filter(|line| !line.is_empty()).collect();
    let column = |line: &&str| line.len() - line.trim_start_matches(' ').len();
    let margin = rest.iter().map(column).min().unwrap_or(0);
    let opens_block = first.ends_with(" by") && rest.first().map(column) == Some(margin);
    let continued = opens_block || first_word(first) == "calc" || first.ends_with("<;>");
    let indent = if continued { "    " } else { "  " };
    let first = (!first.is_empty()).then(|| format!("  {first}"));
    let rest = rest.iter().map(|line| format!("{indent}{}", &line[margin..]));
    first.into_iter().chain(rest).collect::<Vec<_>>().join("\n")
}

fn is_name_character(c: char) -> bool {
    c.is_alphanumeric() || "_.'!?".contains(c)
}

/// The name or number that `text` starts with, which may be empty.
pub fn first_word(text: &str) -> &str {
    &text[..text.find(|c| !is_name_character(c)).unwrap_or(text.len())]
}
