"""`lake exe interesting suggest`."""

import re

import pytest
from conftest import COIN, CRASHING, REVERSE

LONG = "--seconds=500"
ABOUT = ["--about=Stack.glue", "--about=Stack.turn"]
AXIOMS = {"propext", "Classical.choice", "Quot.sound"}


@pytest.fixture(scope="module")
def answer(stacks):
    return stacks.json("suggest", "A", *ABOUT, LONG, "--top=0")


def compiled(project, text):
    project.write("Check.lean", f"import A\n{text}")
    return project.run("lean", "Check.lean", env=project.environment).stdout


def claims(answer, status=None):
    rows = [row for row in answer["conjectures"] if status in (None, row["status"])]
    return [row["statement"].split(", ", 1)[1] for row in rows]


def test_the_textbook_laws_are_found_and_proved(answer):
    assert answer["complete"]
    assert answer["about"] == ["Stack.glue", "Stack.turn"]
    assert set(claims(answer, "proved")) >= {
        "s.turn.turn = s",
        "s.glue Stack.empty = s",
        "(s.glue s').glue s'' = s.glue (s'.glue s'')",
        "(s.glue s').turn = s'.turn.glue s.turn",
    }
    assert "Stack.empty.glue s = s" not in claims(answer)
    assert {"redundant", "trivial"} <= {dropped["reason"] for dropped in answer["dropped"]}


def test_rows_are_ranked_by_their_own_figures(answer):
    rows = answer["conjectures"]
    scores = [row["interestingness"] for row in rows]
    assert scores == sorted(scores, reverse=True)
    assert scores == pytest.approx([100 * r["proof_lines"] / r["description_length"] for r in rows])
    for row in rows:
        assert row["predicted"] == (row["proof"] is None) == (row["status"] != "proved")
    [twice] = [row for row in rows if row["name"] == "Stack.turn_turn"]
    assert len(twice["declarations"]) > 1


def test_each_proof_stands_alone_on_the_standard_axioms(stacks, answer):
    rows = [row for row in answer["conjectures"] if row["proof"]]
    text = "".join(
        f"theorem t{n} : {row['statement']} := {row['proof']}\n#print axioms t{n}\n"
        for n, row in enumerate(rows)
    )
    output = compiled(stacks, text)
    assert len(re.findall(r"^'t\d+' d", output, re.MULTILINE)) == len(rows)
    assert set(", ".join(re.findall(r"axioms: \[(.*)\]", output)).split(", ")) <= AXIOMS


def test_a_second_run_prints_the_same_theorems_and_they_compile(stacks, answer):
    text = stacks.cli("suggest", "A", *ABOUT, LONG, "--top=0", "--format=lean").stdout
    rows = sorted(answer["conjectures"], key=lambda row: row["rank"])
    assert text.strip().split("\n\n") == list(
        dict.fromkeys(d for r in rows for d in r["declarations"])
    )
    unproved = sum(row["status"] != "proved" for row in rows)
    assert compiled(stacks, text).count("declaration uses `sorry`") == unproved


def test_a_theorem_is_varied(make):
    text = """def Near (a b : Bool) : Bool := a == b || a
theorem near (a b : Bool) (h : a = false) (k : Near a b) : b = false := by simp_all [Near]
theorem far (a : Bool) (h : Near a true) : a = true := by simp_all [Near]
"""
    answer = make({"A.lean": text}).build().json("suggest", "A", "--about=near", LONG, "--top=0")
    varied = [row for row in answer["conjectures"] if row["proposer"] == "variation"]
    assert "a = false → (b = false ↔ Near a b = true)" in claims({"conjectures": varied}, "proved")


def test_a_namesakes_theorems_are_reworded(make):
    text = """def Array.without (xs : Array Nat) (a : Nat) := xs.filter (· != a)
def List.without (xs : List Nat) (a : Nat) := xs.filter (· != a)
theorem List.without_of_lt (l : List Nat) (a : Nat) (h : ∀ b ∈ l, b + 7 < a) : l.without a = l := by
  grind [without, List.filter_eq_self]
"""
    project = make({"A.lean": text}).build()
    answer = project.json("suggest", "A", "--about=Array.without", LONG, "--top=0")
    assert any("b + 7 < a) → l.without a = l" in claim for claim in claims(answer))


def test_a_namesake_that_needs_more_classes_vouches_for_nothing(make):
    text = """class Endless (α : Type) : Prop where
  more : ∀ xs : List α, ∃ a, a ∉ xs
structure Ray (α : Type) where
  start : α
def Ray.items [Endless α] (r : Ray α) := [r.start]
theorem Ray.items_ne_nil [Endless α] (r : Ray α) : r.items ≠ [] := by simp [items]
structure Bag (α : Type) where
  content : List α
def Bag.items (b : Bag α) := b.content.reverse
"""
    project = make({"A.lean": text}).build()
    answer = project.json("suggest", "A", "--about=Bag.items", LONG, "--top=0")
    assert answer["complete"]
    assert not [c for c in answer["conjectures"] if c["status"] == "untested"]


def test_unknown_names_and_modules_without_definitions(stacks, make):
    assert "Did you mean `Stack.turn`" in stacks.error("suggest", "--about=Stack.trun")
    bare = make({"A.lean": "theorem t : True := trivial"}).build()
    assert "no function is defined here" in bare.error("suggest")


def test_a_theorem_with_sorry_is_proved_refuted_or_left_out(make):
    text = f"""{REVERSE}
theorem mine (l : List Nat) : rev (rev l) = l := sorry
theorem wrong (l : List Nat) : rev l = l := sorry
theorem hard (l : List Nat) (h : l = rev l) :
    ∃ p > l.length, ∀ d, d ∣ p * (p + 2) → d = 1 ∨ p ≤ d := sorry
"""
    project = make({"A.lean": text}).build()
    answer = project.json("suggest", "A", "--about=rev", "--seconds=20", "--top=0")
    assert [(r["states"], r["status"]) for r in answer["conjectures"] if r["states"]] == [
        ("mine", "proved")
    ]
    assert not [claim for claim in claims(answer) if "∃" in claim]
    assert "`wrong` is false. Counterexample: l := [" in answer["warnings"][0]


def test_what_helps_a_named_theorem_comes_first(make):
    text = f"""{REVERSE}
def onto : List α → List α → List α
  | [], done => done
  | x :: xs, done => onto xs (x :: done)
theorem goal (l : List Nat) : onto l [] = rev l := sorry
"""
    answer = make({"A.lean": text}).build().json("suggest", "A", "--about=goal", "--seconds=20")
    target, *others = sorted(answer["conjectures"], key=lambda row: row["rank"])
    assert (target["states"], target["help"]) == ("goal", "target")
    needed = [row["statement"] for row in others if row["help"] == "needed"]
    assert any(re.search(r"onto \w+ \w+ = ", statement) for statement in needed)
    order = ["needed", "applies", "none"]
    helps = [row["help"] for row in others]
    assert helps == sorted(helps, key=order.index)


def test_a_crash_costs_only_the_laws_that_cause_it(make):
    project = make({"A.lean": CRASHING + COIN}).build()
    answer = project.json("suggest", "A", "--about=f", "--about=Coin.turn", LONG, "--top=0")
    assert answer["complete"]
    assert "c.turn.turn = c" in claims(answer, "proved")
    assert any("crashes Lean: ∀ (b : Box), f " in warning for warning in answer["warnings"])
    assert any("lost its worker" in warning for warning in answer["warnings"])
