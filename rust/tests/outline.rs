//! The outline of a file, which `review` compares with the base.

use interesting_scoring::source::outline;

const FILE: &str = r#"/-! theorem in_comment : p := h -/
namespace A.B
variable {α : Type} [Inhabited α] (l : List α) (h : l ≠ [])
@[simp, to_additive /-- theorem doc -/] protected lemma one (n : Nat) : n = n := rfl
include h in
theorem two : l = l := by
simp

section
omit [Inhabited α]
theorem _root_.three (l : α) : l = l := rfl theorem four : "theorem" = "end" := sorry
end
macro "make" : command => `(theorem quoted : True := trivial)
mutual
  private theorem five : ∀ l : Nat, l = l
    | _ => rfl
end
end A.B
class inductive C | mk deriving Repr
instance (priority := 1) : Nonempty C := ⟨.mk⟩
@[deprecated (since := "x")] alias ⟨_, six⟩ := two
"#;

#[test]
fn a_file_is_cut_into_its_declarations() {
    let named = outline(FILE).into_iter().filter_map(|item| {
        Some(format!("{} {} {} ⊢ {}\n", item.lines.start, item.name?, item.written, item.proof))
    });
    insta::assert_snapshot!(String::from_iter(named));
}

#[test]
fn normalising_ignores_layout_but_not_meaning() {
    let normal = |text: &str| outline(&format!("theorem t : {text} := h"))[0].statement.clone();
    assert_eq!(normal("f (λ x ↦ x) ≤ g $ y"), normal("f(fun x=>x) <= g <| y"));
    assert_eq!(normal("∀ x, ∃ y, p ∧ (· ∨ q) x"), normal(r"forall x, exists y, p /\ (. \/ q) x"));
    for (one, other) in
        [("f x", "fx"), ("f .x", "f.x"), ("\"a b\"", "\"a  b\""), ("a - b", "a + b")]
    {
        assert_ne!(normal(one), normal(other));
    }
}
