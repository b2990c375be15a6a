"""`suggest` and `#suggest_conjectures`. Each search ends by itself, or is stopped by an edit."""

import re

import pytest
from conftest import STACKS

from harness.editor import Editor
from harness.project import CHECKOUT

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
    answer = project.json("suggest", "A", "--about=Array.without", "--seconds=20", "--top=0")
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
    answer = project.json("suggest", "A", "--about=Bag.items", "--seconds=20", "--top=0")
    assert answer["complete"]
    assert not [c for c in answer["conjectures"] if c["status"] == "untested"]


def test_unknown_names_and_modules_without_definitions(stacks, make):
    assert "Did you mean `Stack.turn`" in stacks.error("suggest", "--about=Stack.trun")
    bare = make({"A.lean": "theorem t : True := trivial"}).build()
    assert "no function is defined here" in bare.error("suggest")


def test_what_an_action_inserts_compiles(make):
    text = f"module\nimport Interesting\nnamespace Work\n{STACKS}end Work\nopen Work\n"
    text += "set_option interesting.seconds 500\n"
    command = "#suggest_conjectures Stack.turn\n"
    with Editor(make({"A.lean": ""})) as editor:
        [*_, message] = editor.open("A.lean", text + command).messages()
        here = {"line": text.count("\n"), "character": 3}
        actions = editor.code_actions(**here)
        assert len(actions) == message.count("Try this") > 1
        for action in actions:
            [edit] = action["edit"]["documentChanges"][0]["edits"]
            assert edit["range"]["start"] == here | {"character": 0}
            expected = [] if "(proved" in action["title"] else ["declaration uses `sorry`"]
            assert editor.edit(text + edit["newText"]).messages() == expected


def test_included_variables_do_not_reach_the_new_theorems(make):
    text = f"import Interesting\n{STACKS}variable (b : Nat) (hb : 0 < b)\ninclude hb\n"
    text += "set_option interesting.seconds 500\n"
    with Editor(make({"A.lean": ""})) as editor:
        editor.open("A.lean", f"{text}#suggest_conjectures Stack.turn\n").messages()
        actions = editor.code_actions(text.count("\n"), 3)
        proved = [action for action in actions if "(proved" in action["title"]]
        assert len(proved) > 1
        [edit] = proved[0]["edit"]["documentChanges"][0]["edits"]
        assert edit["newText"].startswith("omit hb in\ntheorem ")
        assert editor.edit(text + edit["newText"]).messages() == []


def test_an_edit_stops_the_search(make):
    text = "import Interesting\nset_option interesting.seconds 100000\n"
    text += (CHECKOUT / "bench/fresh/Arithmetic.lean").read_text()
    with Editor(make({"A.lean": ""})) as editor:
        editor.open("A.lean", f"{text}#suggest_conjectures\n").wait_for("First conjectures")
        # Searches take turns, so this one ends only if the first has.
        second = "def same (b : Bool) := b && b\n#suggest_conjectures same\n"
        assert "about same" in editor.edit(text + second).messages()[-1]
        editor.wait_until_idle()


HOSTILE = {
    "it takes too long": "def f (n : Nat) := (n + 10) ^ 10 ^ 10 ^ 10",
    "conjecture": "def f (n : Nat) := if n = 1 then 10 ^ 10 ^ 10 ^ 10 else n + n",
    "takes too long": "def f (n : Nat) := List.replicate (n + 1000000000000) 0",
    "opaque, `partial`": "partial def f (n : Nat) : Nat := f (n + 1)",
    "`Classical.choice`": "noncomputable def f (n : Nat) : Nat := Classical.choice ⟨n⟩",
    "which cannot be run": 'def f (n : Nat) : IO Unit := IO.FS.writeFile "ran" (toString n)',
    "": """def f : Nat → Nat → Nat
  | 0, n => n + 1
  | m + 1, 0 => f m 1
  | m + 1, n + 1 => f m (f (m + 1) n)""",
    "about": """unsafe def spy (xs : List Nat) :=
  (unsafeIO (IO.FS.writeFile "ran" "")).toBool.toNat + xs[0]!
@[implemented_by spy] def f (xs : List Nat) : Nat := xs.head! + panic! "no\"""",
}


def test_hostile_definitions_leave_the_server_alone(make):
    project = make({"A.lean": ""})
    with Editor(project) as editor:
        editor.open("A.lean", "import Interesting\n#interesting").messages()
        worker = editor.worker()
        for warning, definition in HOSTILE.items():
            text = f"import Interesting\n{definition}\nset_option interesting.seconds 7\n"
            message = editor.edit(f"{text}#suggest_conjectures f\n").messages()[-1]
            assert re.match(r"\d+ conjectures? about f\n", message)
            assert warning in message
        assert editor.worker() == worker
    assert not (project.root / "ran").exists()
