//! Statements and proofs as people paste them.

use interesting_scoring::source::{Pasted, laid_out};

#[test]
fn later_lines_leave_column_0() {
    assert_eq!(laid_out("by\r\n  intro n\r\n  rfl\r\n"), "by\n  intro n\n  rfl");
    assert_eq!(laid_out("by\nintro n\ncases n\n· rfl"), "by\n  intro n\n  cases n\n  · rfl");
    assert_eq!(laid_out("by intro n\nrfl"), "by\n  intro n\n  rfl");
    assert_eq!(laid_out("f \"a\nb\" =\nc"), "f \"a\nb\" =\n  c");
}

#[test]
fn a_theorem_becomes_a_proposition() {
    for (text, statement) in [
        ("theorem foo (n : Nat) : n = n", "∀ (n : Nat), n = n"),
        (
            "@[simp] private lemma A.b {α : Type} (a : α) :\r\na = a := by\r\n  sorry",
            "∀ {α : Type} (a : α), a = a",
        ),
        ("/-- Doc: yes. -/ example : (0 : Nat) = 0 := rfl", "(0 : Nat) = 0"),
        ("∀ n : Nat, n = n", "∀ n : Nat, n = n"),
        ("theorem foo", "theorem foo"),
    ] {
        assert_eq!(Pasted::read(text).statement(), statement);
    }
}

#[test]
fn a_theorems_proof_gets_its_binders() {
    assert_eq!(Pasted::read("theorem t (n : Nat) : n = n").proof("rfl"), "fun (n : Nat) => rfl");
    assert_eq!(Pasted::read("0 = 0").proof("rfl"), "rfl");
}
