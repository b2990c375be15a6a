//! Trims a model's Lean to a bare statement or proof. This only tidies: Lean decides what is valid.

use super::reply;

/// A proof that starts with one of these lacks its `by`.
const TACTICS: &str = "aesop all_goals apply by_cases by_contra cases classical constructor decide \
    exact ext fun_induction funext grind induction intro intros linarith norm_num obtain omega \
    rcases refine ring rintro rw simp simp_all simpa split subst unfold";

/// The proposition in `text`, which may be fenced or be a whole theorem.
pub fn statement(text: &str) -> Option<String> {
    let code = reply::code(text, false).first()?.trim().trim_matches('`').trim();
    let Some(theorem) = after_keyword(code) else {
        return (!code.is_empty()).then(|| code.to_owned());
    };
    let signature = &theorem[..body_mark(theorem).unwrap_or(theorem.len())];
    let colon = outermost(signature).find(|&at| signature[at..].starts_with(':'))?;
    let (head, claim) = (&signature[..colon], signature[colon + 1..].trim());
    let binders = head.find(['(', '{', '[', '⦃']).map(|start| head[start..].trim());
    (!claim.is_empty()).then(|| binders.map_or(claim.into(), |all| format!("∀ {all}, {claim}")))
}

/// The proof in a reply, laid out to follow `:=` at any column.
pub fn proof(text: &str, cut: bool) -> Option<String> {
    let blocks = reply::code(text, cut);
    let marked = blocks.iter().rev().find_map(|block| marked_proof(block));
    let proof = marked.or(blocks.last().copied())?.replace('\t', "  ");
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

/// What follows the last theorem's header, or else starts with `by` or `:=`.
fn marked_proof(code: &str) -> Option<&str> {
    let start = code.trim_start();
    if first_word(start) == "by" {
        return Some(start);
    }
    let from_each_line = || code.rmatch_indices('\n').map(|(at, _)| &code[at + 1..]).chain([code]);
    let after_header = || {
        let theorem = from_each_line().find_map(after_keyword)?;
        Some(&theorem[body_mark(theorem)? + 2..])
    };
    start.strip_prefix(":=").or_else(after_header).or_else(|| {
        from_each_line()
            .find(|rest| rest.lines().next().is_some_and(|line| line.trim_end() == "by"))
    })
}

/// What follows the keyword, if `text` starts with a theorem.
fn after_keyword(text: &str) -> Option<&str> {
    let skipped = ["@[simp]", "private", "protected"].iter().fold(text, |text, modifier| {
        text.trim_start_matches(' ').trim_start_matches(modifier).trim_start_matches(' ')
    });
    let word = first_word(skipped);
    ["theorem", "lemma", "example"].contains(&word).then(|| &skipped[word.len()..])
}

/// Where the `:=` that ends a signature is. Each `let` or `have` in it has one of its own.
fn body_mark(theorem: &str) -> Option<usize> {
    let mut bindings = 0;
    for at in outermost(theorem) {
        if theorem[at..].starts_with(":=") {
            if bindings == 0 {
                return Some(at);
            }
            bindings -= 1;
        } else if !theorem[..at].ends_with(is_in_name) {
            bindings +=
                usize::from(["let", "have", "letI", "haveI"].contains(&first_word(&theorem[at..])));
        }
    }
    None
}

/// The positions of the characters that no bracket encloses.
fn outermost(text: &str) -> impl Iterator<Item = usize> {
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

/// `text` with its outermost lines two columns in. Its first line may have followed other text,
/// so that line's own column says nothing.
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

pub fn is_in_name(c: char) -> bool {
    c.is_alphanumeric() || "_.'!?".contains(c)
}

/// The name or number that `text` starts with, which may be empty.
pub fn first_word(text: &str) -> &str {
    &text[..text.find(|c| !is_in_name(c)).unwrap_or(text.len())]
}
