//! Extracts a bare statement or proof from a model's Lean code. Lean decides later whether it is valid.

use interesting_scoring::source::split;

use super::reply;

/// Common tactics. A proof that starts with one of them needs a `by` in front.
const TACTICS: &str = "aesop all_goals apply by_cases by_contra cases classical constructor decide \
    exact ext fun_induction funext grind induction intro intros linarith norm_num obtain omega \
    rcases refine ring rintro rw simp simp_all simpa split subst unfold";

/// The proposition in `text`, which may be in a code block, and may be a whole theorem.
pub fn statement(text: &str) -> Option<String> {
    let code = reply::code_blocks(text, false).first()?.trim().trim_matches('`').trim();
    if after_keyword(code).is_none() {
        return (!code.is_empty()).then(|| code.to_owned());
    }
    let signature = after_keyword(&code[..statement_end(code)])?;
    let colon = outside_brackets(signature).find(|&at| signature[at..].starts_with(':'))?;
    let (head, claim) = (&signature[..colon], signature[colon + 1..].trim());
    let binders = head.find(['(', '{', '[', '⦃']).map(|start| head[start..].trim());
    (!claim.is_empty()).then(|| binders.map_or(claim.into(), |all| format!("∀ {all}, {claim}")))
}

/// The proof in the reply `text`, indented so that it can follow `:=` at any column.
pub fn proof(text: &str, is_truncated: bool) -> Option<String> {
    let blocks = reply::code_blocks(text, is_truncated);
    let explicit = blocks.iter().rev().find_map(|block| explicit_proof(block));
    let proof = explicit.or(blocks.last().copied())?.replace('\t', "  ");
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

/// The part of `code` that is clearly a proof: it starts with `by`, or follows `:=`.
fn explicit_proof(code: &str) -> Option<&str> {
    let start = code.trim_start();
    if first_word(start) == "by" {
        return Some(start);
    }
    let from_each_line = || code.rmatch_indices('\n').map(|(at, _)| &code[at + 1..]).chain([code]);
    let after_header = || {
        let theorem = from_each_line().find(|rest| after_keyword(rest).is_some())?;
        theorem[statement_end(theorem)..].strip_prefix(":=")
    };
    start.strip_prefix(":=").or_else(after_header).or_else(|| {
        from_each_line()
            .find(|rest| rest.lines().next().is_some_and(|line| line.trim_end() == "by"))
    })
}

/// The text after `theorem`, `lemma` or `example`, if `text` starts with such a declaration.
fn after_keyword(text: &str) -> Option<&str> {
    let skipped = ["@[simp]", "private", "protected"].iter().fold(text, |text, modifier| {
        text.trim_start_matches(' ').trim_start_matches(modifier).trim_start_matches(' ')
    });
    let word = first_word(skipped);
    ["theorem", "lemma", "example"].contains(&word).then(|| &skipped[word.len()..])
}

/// The byte offset at which the statement of `theorem` ends. The theorem may lack a proof.
fn statement_end(theorem: &str) -> usize {
    // Without a final `:=`, `split` would take that of a `let` in the statement for the proof's.
    let terminated = format!("{theorem}\n:=");
    split(&terminated, 0).map_or(theorem.len(), |halves| halves.statement.len().min(theorem.len()))
}

/// The byte offsets of the characters of `text` that no bracket encloses.
fn outside_brackets(text: &str) -> impl Iterator<Item = usize> {
    let mut depth = 0_usize;
    text.char_indices().filter_map(move |(at, c)| {
        match c {
            '(' | '[' | '{' | '⟨' | '⦃' => depth += 1,
            ')' | ']' | '}' | '⟩' | '⦄' => depth = depth.saturating_sub(1),
            _ => {}
        }
        (depth == 0).then_some(at)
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
