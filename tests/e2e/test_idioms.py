"""Mathlib's ways of declaring things, in a `module` file."""

import json

import pytest
from conftest import sources

from harness.editor import Editor

# Own lines, V and premises.
THEOREMS = {
    "plain": (2, 2, []),
    "times_self": (3, 5, ["plain"]),
    "plus_self": (3, 5, ["plain"]),
    "times_twice": (1, 7, ["Eq.trans", "times_self"]),
    "plus_twice": (1, 7, ["Eq.trans", "plus_self"]),
    "plus_written": (4, 4, []),
    "times_written": (1, 1, []),
    "times_early": (1, 2, ["times_written"]),
    "plus_late": (1, 5, ["plus_written"]),
    "over_zero": (1, 3, ["plain"]),
    "times_zero": (1, 3, ["plain"]),
    "other": (3, 5, ["plain"]),
    "through_alias": (1, 6, ["times_self"]),
    "both": (1, 6, ["times_self"]),
    "forward": (1, 6, ["times_self"]),
    "backward": (1, 6, ["times_self"]),
    "through_simps": (1, 1, []),
    "about_sealed": (1, 1, []),
    "bars": (1, 1, []),
    "hidden": (1, 6, ["times_self"]),
    "shown": (1, 7, ["hidden"]),
    "about_unexposed": (1, 1, []),
}


@pytest.fixture(scope="module")
def idioms(make_once):
    return make_once(sources("idioms")).build()


@pytest.fixture(scope="module")
def scores(idioms):
    return idioms.scores()


def test_what_is_listed_and_what_it_costs(scores):
    assert {
        n: (t["own_lines"], t["proof_lines"], t["premises"]) for n, t in scores.items()
    } == THEOREMS


def test_twins_and_aliases_name_their_originals(idioms, scores):
    assert scores["plus_self"]["twin_of"] == scores["other"]["alias_of"] == "times_self"
    assert scores["plus_self"]["statement_length"] == len("(a : Nat) : times a = a")
    assert scores["plus_written"]["twin_of"] is None
    assert (scores["times_self"]["users"], scores["other"]["users"]) == (4, 0)
    assert idioms.scores("--deprecated").keys() - scores.keys() == {"outdated"}
    assert "other (alias of times_self)" in idioms.cli("score").stdout


def test_vocabulary(idioms, scores):
    def vocabulary(name):
        return {term["name"]: term["cost"] for term in idioms.json("explain", name)["vocabulary"]}

    assert scores["bars"]["statement_length"] == len("(x : Int) : |x| = |x|")
    assert "plus" in vocabulary("plus_self")
    assert "times" not in vocabulary("plus_self")
    assert vocabulary("about_sealed")["sealed"] == len(": Nat := times 3")
    assert "times" in vocabulary("about_sealed")
    assert "over" in vocabulary("about_unexposed")


@pytest.mark.parametrize("place", ["open", "imported"])
def test_the_editor_agrees(idioms, scores, place):
    text = "module\nimport Idioms\n" if place == "imported" else sources("idioms")["Idioms.lean"]
    names = ", ".join(f"`{name}" for name in THEOREMS)
    text = text.replace("module\n", "module\nimport Interesting\n", 1) + (
        f"\nrun_cmd Lean.logInfo (Lean.toJson ((← Interesting.scores #[{names}]).map fun s =>"
        " (s.proofLines, s.descriptionLength))).compress"
    )
    with Editor(idioms) as editor:
        found = json.loads(editor.open("Open.lean", text).messages()[-1])
    assert found == [[scores[n]["proof_lines"], scores[n]["description_length"]] for n in THEOREMS]


def test_review_follows_twins_and_aliases(idioms):
    text = sources("idioms")["Idioms.lean"]
    base = text.replace("alias other := times_self\n", "").replace(
        "@[to_additive plus_twice]\n", ""
    )
    idioms.write(
        "Idioms.lean", base.replace("(a : Nat) : times a = a := by", "a : times a = a := by")
    )
    idioms.commit().write("Idioms.lean", text)
    review = idioms.json("review", "--base", "main")
    assert {t["name"]: t["status"] for t in review["theorems"]} == {
        "other": "added",
        "plus_twice": "added",
        "times_self": "changed",
        "plus_self": "changed",
    }
    assert [(f["kind"], f["name"]) for f in review["findings"]] == [
        ("changed_statement", "times_self")
    ]


def test_a_twin_or_an_alias_is_no_highlight_of_its_own(idioms):
    theorems = idioms.json("highlights", "--top=0")["theorems"]
    assert not [t["name"] for t in theorems if t["twin_of"] or t["alias_of"]]
    assert sum(1 + len(t["variants"]) for t in theorems) == len(THEOREMS)


def test_one_macro_call_declares_two_theorems(make):
    text = """macro "twice " name:ident " : " claim:term " := " proof:term : command => `(
  namespace $(Lean.mkIdent `X) theorem $name : $claim := $proof end $(Lean.mkIdent `X)
  namespace $(Lean.mkIdent `Y) theorem $name : $claim := $proof end $(Lean.mkIdent `Y))
twice t : 1 = 1 := rfl
theorem user : 1 = 1 ∧ True := ⟨Y.t, trivial⟩
macro "obviously " name:ident claim:term : command => `(theorem $name : $claim := sorry)
obviously unsplit (2 = 2)
macro "generate " name:ident : command => `(theorem $name : True := trivial)
generate only_named
"""
    scores = make({"A.lean": text}).build().scores()
    assert scores.keys() == {"X.t", "Y.t", "user", "unsplit"}
    assert "X.t" not in scores["user"]["premises"]
    assert (scores["unsplit"]["approximate"], scores["unsplit"]["sorry"]) == (True, True)


def test_sorry_is_followed_through_mutual_types(make):
    types = """def gap : Nat := sorry
mutual
inductive Ev | z | s (o : Od)
inductive Od | s (e : Ev) (k : Fin gap)
end
"""
    uses = "import A.Types\ntheorem ev (e : Ev) : e = e := rfl\ntheorem od (o : Od) : o = o := rfl"
    scores = make({"A.lean": uses, "A/Types.lean": types}).build().scores()
    assert [theorem["sorry"] for theorem in scores.values()] == [True, True]


def test_panic_messages_and_the_label_of_a_sorry_cost_nothing(make):
    text = "def f (xs : List Nat) (i : Nat) := xs[i]?\ndef g : Nat := sorry\n"
    project = make({"A.lean": text + 'def h : Nat := panic! "no"'}).build()
    for name in "fgh":
        vocabulary = {term["name"] for term in project.json("explain", name)["vocabulary"]}
        assert "Nat" in vocabulary
        assert not vocabulary & {"String", "Lean.Name"}
