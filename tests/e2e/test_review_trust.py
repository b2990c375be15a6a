"""The findings of `review` about changes that damage trust."""

import json

import pytest

BASE = """namespace A
def Sorted (l : List Nat) : Prop := l.Pairwise (· ≤ ·)
def Good (l : List Nat) : Prop := Sorted l
def unused := 1
theorem sorted_nil : Sorted [] := by simp [Sorted]
theorem good_nil : Good [] := by simp [Good, Sorted]
theorem was_proved : 10 * 10 = 100 := by decide
theorem was_native : 20 * 20 = 400 := by native_decide
theorem becomes_axiom : 30 * 30 = 900 := by decide
theorem goes : unused + 1 = unused + 1 := rfl
theorem old_name : unused + 2 = unused + 2 := rfl
theorem kept_name : unused + 3 = unused + 3 := rfl
theorem hidden : unused + 4 = unused + 4 := rfl
private theorem secret : unused + 5 = unused + 5 := rfl
def f (n : Nat) := n
@[simp, grind =] theorem loses : f 1 = 1 := rfl
@[simp] theorem moves : f 2 = 2 := rfl
theorem marked_later : f 3 = 3 := rfl
attribute [simp] marked_later
theorem spaces : "a b" ≠ "" := by decide
theorem looped : some 3 = do
    let mut k := 1
    k := k + 2
    return k := by rfl
end A
"""

EDITS = {
    "l.Pairwise (· ≤ ·)": "l = l",
    "100 := by decide": "100 := by native_decide",
    "400 := by native_decide": "400 := by skip; native_decide",
    "theorem becomes_axiom : 30 * 30 = 900 := by decide": "axiom becomes_axiom : 30 * 30 = 900",
    "theorem goes : unused + 1 = unused + 1 := rfl\n": "",
    "old_name": "new_name",
    "theorem kept_name : unused + 3 = unused + 3 := rfl": "theorem better_name : unused + 3 = "
    'unused + 3 := rfl\n@[deprecated better_name (since := "2026-01-01")]\n'
    "theorem kept_name : unused + 3 = unused + 3 := better_name",
    "theorem hidden": "@[simp] private theorem hidden",
    "private theorem secret : unused + 5 = unused + 5 := rfl\n": "",
    "@[simp, grind =] theorem loses": "@[local simp] theorem loses",
    "@[simp] theorem moves": "theorem moves",
    "attribute [simp] marked_later": "attribute [simp] moves",
    '"a b"': '"a  b"',
    "return k := by": "return k + 0 := by",
    "end A": """axiom magic : ∀ n : Nat, n < 5
theorem by_magic : 7 < 5 ∧ True := ⟨magic 7, trivial⟩
theorem wrong (n : Nat) : n < 34 := sorry
theorem flagged (v : Bool) : s!"{if v then "--" else "-"}x" ≠ "" := sorry
theorem empty (n : Nat) (h : n < 3) (k : 5 < n) : f n = 17 := by omega
theorem refutes (n : Nat) (h : n < 3) (k : 5 < n) : False := by omega
theorem spare (a b : Nat) (h : a < b) (_k : 0 < a) (used : b < 9) : f a ≤ a ∧ b < 10 :=
  ⟨Nat.le_refl a, Nat.lt_succ_of_lt used⟩
theorem typed (l : List Nat) (h : 0 < l.length) : l[0] = f l[0] := rfl
end A""",
}


@pytest.fixture(scope="module")
def branch(make_once):
    project, text = make_once({"A.lean": BASE}).commit(), BASE
    for old, new in EDITS.items():
        assert text.count(old) == 1, old
        text = text.replace(old, new)
    project.write("A.lean", text)
    return project.build()


@pytest.fixture(scope="module")
def review(branch):
    return branch.json("review", "--base", "main")


def found(review, kind, field):
    return {f["name"]: f[field] for f in review["findings"] if f["kind"] == kind}


def test_axioms(review):
    axioms = found(review, "axiom", "axioms")
    [native] = axioms.pop("A.was_proved")
    assert "native_decide" in native
    assert axioms == {
        "A.becomes_axiom": ["A.becomes_axiom"],
        "A.magic": ["A.magic"],
        "A.by_magic": ["A.magic"],
    }


def test_a_changed_definition_lists_the_statements_over_it(review):
    users = {"A.Sorted": ["A.sorted_nil", "A.good_nil"]}
    assert found(review, "changed_definition", "users") == users
    assert found(review, "changed_definition", "after")["A.Sorted"].endswith(":= l = l")


def test_false_and_vacuous(review):
    assert found(review, "false", "counterexample") == {"A.wrong": "n := 34"}
    assert list(found(review, "vacuous", "tactic")) == ["A.empty"]
    assert list(found(review, "sorry", "line")) == ["A.wrong", "A.flagged"]


def test_an_unused_hypothesis(review):
    assert found(review, "unused_hypothesis", "hypotheses") == {"A.spare": ["h : a < b"]}


def test_removals(review):
    gone = {"A.goes": None, "A.old_name": "A.new_name", "A.hidden": None}
    assert found(review, "removed", "renamed_to") == gone
    assert review["removed"] == ["A.goes", "A.old_name", "A.secret"]
    lost = [(f["name"], f["attribute"]) for f in review["findings"] if "attribute" in f]
    assert lost == [("A.loses", "grind"), ("A.loses", "simp"), ("A.marked_later", "simp")]


def test_changes_that_are_easy_to_overlook(review):
    after = found(review, "changed_statement", "after")
    assert after.keys() == {"A.spaces", "A.looped"}
    assert after["A.spaces"] == ': "a  b" ≠ ""'


def test_every_kind_is_a_gate_and_an_unchecked_one_is_closed(branch, review, tmp_path):
    # PowerShell's `>` writes UTF-16.
    (saved := tmp_path / "review.json").write_text(json.dumps(review), encoding="utf-16")
    kinds = "axiom changed_definition false vacuous removed removed_attribute unused_hypothesis"
    for kind in kinds.split():
        branch.cli("review", "--from", str(saved), "--fail-on", kind, status=1)
    branch.cli("review", "--from", str(saved), "--fail-on", "unused_private")
    quick = branch.cli("review", "--base", "main", "--quick", "--fail-on", "false", status=1)
    assert "Lean has not checked" in quick.stderr
    assert "is false" not in quick.stdout


def test_the_comment_leads_with_findings_and_main_results(branch):
    comment = branch.cli("review", "--base", "main", "--format", "markdown").stdout
    parts = ["#### Findings", "`A.wrong` is false", "#### Main results", "<details>", "| I new |"]
    places = [comment.index(part) for part in parts]
    assert places == sorted(places)
    assert "and 2 removed since" in comment
    assert "old_name" not in comment.partition("Removed theorems")[2]


def test_modules_that_lean_cannot_import_together_are_still_reviewed(make):
    project = make({"A.lean": "", "B.lean": ""}).commit()
    for name in "AB":
        project.write(f"{name}.lean", "def clash := 1\ntheorem t : clash = 2 := sorry")
    options = ["review", "A", "B", "--base", "main"]
    review = project.build("A", "B").json(*options)
    assert [finding["kind"] for finding in review["findings"]].count("sorry") == 2
    assert "Lean did not check the theorems" in review["warnings"][0]
    project.cli(*options, "--fail-on", "false", status=1)


NOTATION = """local notation:50 a " holds " " where " b:51 => a = b
local notation:max "set " a:max " := " b:max => a + b
theorem clause : 2 holds where 1 + 1 := by
  rfl
theorem assigned : set 0 := 1 = by exact 1 := by
  rfl
"""


def test_leans_parser_splits_a_statement_with_a_notation(make):
    project = make({"A.lean": NOTATION}).commit().build()
    lengths = {name: t["statement_length"] for name, t in project.scores().items()}
    assert lengths == {
        "clause": len(": 2 holds where 1 + 1"),
        "assigned": len(": set 0 := 1 = by exact 1"),
    }
    project.write("A.lean", NOTATION.replace("1 + 1", "2 + 0").replace("exact 1", "exact 1 + 0"))
    review = project.build().json("review", "--base", "main", "--quick")
    assert list(found(review, "changed_statement", "line")) == ["clause", "assigned"]
