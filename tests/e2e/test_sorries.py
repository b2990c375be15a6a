"""`sorries`, which tests and proves the theorems whose own proof has `sorry`."""

import pytest

SOURCE = """namespace Todo
def tri : Nat → Nat
  | 0 => 0
  | n + 1 => tri n + 3
@[simp] theorem tri_eq (n : Nat) : tri n = 3 * n := sorry
theorem only_uses_one (n : Nat) : tri n % 3 = 0 := by simp
theorem wrong (n : Nat) : tri n < 100 := by admit
def rev {α} : List α → List α
  | [] => []
  | x :: xs => rev xs ++ [x]
private theorem rev_rev {α : Type u} : ∀ xs : List α, rev (rev xs) = xs := sorry
@[simp] theorem later {α} (xs : List α) : rev xs = xs.reverse := by
  induction xs <;> simp [rev, *]
section
variable (b : Nat) (hb : 0 < b)
include hb
theorem included : 0 < tri b := sorry
end
opaque hidden : Nat → Nat
theorem unknown (n : Nat) : hidden n = 0 := helper n
where helper (n : Nat) : hidden n = 0 := sorry
mutual
theorem first (n : Nat) : n ≤ tri n := sorry
theorem second (n : Nat) : n ≤ tri n := by simp; omega
end
end Todo
"""


@pytest.fixture(scope="module")
def todo(make_once):
    return make_once({"A.lean": SOURCE.replace("\n", "\r\n")}, requires="").build()


@pytest.fixture(scope="module")
def theorems(todo):
    return {row["name"]: row for row in todo.json("sorries", "--seconds=300")["theorems"]}


def test_each_theorem_with_its_own_sorry_gets_a_status(theorems):
    assert [(name, row["line"], row["status"]) for name, row in theorems.items()] == [
        ("Todo.tri_eq", 5, "proved"),
        ("Todo.wrong", 7, "false"),
        ("Todo.rev_rev", 11, "proved"),
        ("Todo.included", 17, "proved"),
        ("Todo.unknown", 20, "untested"),
        ("Todo.first", 23, "tested"),
    ]
    assert {row["file"] for row in theorems.values()} == {"A.lean"}
    assert theorems["Todo.wrong"]["detail"] == "n := 34"
    assert "`Todo.hidden`, which cannot be run" in theorems["Todo.unknown"]["detail"]


@pytest.mark.parametrize("name", ["tri_eq", "rev_rev", "included"])
def test_a_proof_compiles_in_the_place_of_its_sorry(todo, theorems, name):
    row = theorems[f"Todo.{name}"]
    lines = SOURCE.splitlines()[: row["line"]]
    lines[-1] = lines[-1].replace("sorry", row["proof"])
    output = todo.run("lean", "--stdin", input="\n".join([*lines, f"#print axioms {name}"])).stdout
    assert name in output.splitlines()[-1]
    assert "sorryAx" not in output


def test_a_false_theorem_fails_the_gate(todo):
    result = todo.cli("sorries", "--seconds=0", "--fail-on=false", status=1)
    assert "A.lean:7: false: Todo.wrong\n  n := 34\n" in result.stdout
    assert "6 theorems with `sorry`: 1 false, 4 tested, 1 untested" in result.stderr
    todo.cli("sorries", "--seconds=0", "--fail-on=proved")


def test_a_finished_project_has_none(stacks):
    assert stacks.json("sorries", "--fail-on=false,tested,untested")["theorems"] == []
