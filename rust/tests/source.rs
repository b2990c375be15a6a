//! The source scanner on tricky syntax. `tests/e2e/test_library.py` compares it with Lean's parser.

use interesting_scoring::source::{
    Header, Lines, Position, header, own_lines, split, statement_length,
};

/// Texts that follow a theorem's name. `⟪` marks the statement's end, and `⟫` the proof's start.
const CASES: &[&str] = &[
    " (n : Nat := 3) {m := 2} : n = n ⟪:=⟫ rfl",
    " : let x := 1; have y := x; x = y ⟪:=⟫ by\n  intro x y\n  rfl",
    " :\n    letI := f\n    p ⟪:=⟫\n  by\n  simp",
    " (x : Int) : |x| = |-x| ∧ |(|x|)| ≤ |x| ⟪:=⟫ by simp",
    " : ∀ n, |n| ≥ 0\n  ⟪⟫| 0 => a\n  | n + 1 => b",
    " : ∀ x,\n    |f x| ≤ g fun y => y\n  ⟪⟫| 0 => a",
    " : a ||| b = (f <| x) ∧ (x |> f) = {y | p y} ∧ (a || b) ⟪:=⟫ h",
    " : match x with\n    | 0 => p\n    | _ => q ⟪:=⟫ by\n  split <;> simp",
    " : ∀ x, f x =\n    match x with\n    | 0 => 1\n    | _ => 2\n  ⟪⟫| 0 => rfl\n  | _ + 1 => rfl",
    " : f = fun | 0 => 1 | _ => 2 ⟪:=⟫ rfl",
    " : ∀ b, p b ⟪⟫| true | false => rfl",
    " /- := /- where -/ | -/ : p -- := no\n ⟪:=⟫ /- a\n b -/ h -- end",
    " : \"a := \\\" -- b\" = r#\"\" := \"# ∧ '\"' ≠ '(' ⟪:=⟫ by decide",
    " : f '' s = xs[i]'h ∧ «a := b» = x.where ⟪:=⟫ h'",
    " : P ⟪where⟫\n  left := a\n\n  right := by\n    simp",
    " : p ⟪:=⟫ go 0 where\n  go (n) : p := by\n    simp",
    " (𝕜 : Type) : 𝕜   =\n\t𝕜 ⟪:=⟫ by -- a remark\n  -- and another\n  rfl",
    " : (do let x ← a; pure x) = a ⟪:=⟫ by simp\ntermination_by a",
    " (v) : s!\"{if v then \"--\" else s!\"{'}'} := \"}\\{\" ≠ \"{\" ⟪:=⟫ sorry",
    " : s ⊢ x := e; y ::= f ⇓ t ⟪:=⟫ by\n  have h := a\n  exact h",
    " : a = c ⟪:=⟫ calc a = b := p\n  _ = c := q",
    " : some 3 = do\n    let mut k := 1\n    k := k + 2\n    return k ⟪:=⟫ rfl",
    " : 3 = Id.run do\n    let mut (a, b) := p\n    if c then (a, b) := q; b : T := 1\n    a ⟪:=⟫ rfl",
];

#[test]
fn statements_end_where_lean_ends_them() {
    let mut measures = String::new();
    for case in CASES {
        let text = case.replace(['⟪', '⟫'], "");
        let found = split(&text, 10).unwrap_or_else(|| panic!("no proof in {case}"));
        assert_eq!(found.statement, case.split('⟪').next().unwrap());
        assert_eq!(found.proof, case.split('⟫').nth(1).unwrap());
        let (length, lines) = (statement_length(found.statement), own_lines(found.proof));
        measures += &format!("S {length:2}, own lines {lines}: {text:?}\n");
    }
    insta::assert_snapshot!(measures);
}

#[test]
fn nesting_has_no_limit() {
    const DEPTH: usize = 1_000_000;
    let brackets = format!(": {}p{} := h", "(".repeat(DEPTH), ")".repeat(DEPTH));
    assert_eq!(statement_length(split(&brackets, 0).unwrap().statement), 2 * DEPTH as u32 + 3);
    let comments = format!(": p {}:={} := h", "/- ".repeat(DEPTH), " -/".repeat(DEPTH));
    assert_eq!(statement_length(split(&comments, 0).unwrap().statement), 3);
}

#[test]
fn a_name_is_declared_by_a_keyword_outside_brackets() {
    assert_eq!(header("/-- alias -/ @[simp] protected lemma "), Header::Declaration);
    assert_eq!(header("@[deprecated (since := \"x\")] alias ⟨_, "), Header::Alias);
    assert_eq!(header("@[simps "), Header::None);
    assert_eq!(header("protected "), Header::None);
}

#[test]
fn columns_are_utf16_units() {
    let text = "a\n𝕜é x\n";
    let offset = |line, column| Lines::new(text).offset(Position { line, column });
    assert_eq!(offset(1, 4), text.find('x'));
    assert_eq!((offset(1, 6), offset(2, 0), offset(3, 0)), (None, Some(text.len()), None));
}
