//! Statements and proofs as people paste them.

use interesting_scoring::source::{FileHeader, declares_theorem, laid_out};

#[test]
fn later_lines_leave_column_0() {
    assert_eq!(laid_out("by\r\n  intro n\r\n  rfl\r\n"), "by\n  intro n\n  rfl");
    assert_eq!(laid_out("by\nintro n\ncases n\n· rfl"), "by\n  intro n\n  cases n\n  · rfl");
    assert_eq!(laid_out("by intro n\nrfl"), "by\n  intro n\n  rfl");
    assert_eq!(laid_out("f \"a\nb\" =\nc"), "f \"a\nb\" =\n  c");
}

#[test]
fn a_theorem_is_told_from_a_term() {
    for text in ["theorem t : P", "@[simp] lemma t : P", "open Nat\nlemma t : P", "example : P"] {
        assert!(declares_theorem(text), "{text}");
    }
    for text in ["∀ n, P n -- a theorem", "by\n  have lemma : P := h", "s = \"example\""] {
        assert!(!declares_theorem(text), "{text}");
    }
}

#[test]
fn a_header_names_its_imports() {
    let text =
        "/- import A -/ module\r\npublic meta import B.C -- D\nimport all «E f».G\ndef x := 1";
    assert_eq!(FileHeader::of(text).imports, ["Init", "B.C", "«E f».G"]);
    let header = FileHeader::of("prelude\nimport Init.Core\n\npublic section\nimport B");
    assert_eq!(header.imports, ["Init.Core"]);
    assert_eq!(header.words, ["prelude", "import", "Init.Core"]);
}
