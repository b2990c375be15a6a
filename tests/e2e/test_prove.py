"""`suggest_proof` in the editor, and what `prove` takes and answers."""

import pytest
from conftest import STACKS

from harness.editor import Editor

HEADER = f"import Interesting\n{STACKS}"
TWICE = "{α : Type} (s : Stack α) : s.turn.turn = s"
NUMBERS = """inductive N | z | s (n : N)
def N.add : N → N → N
  | z, b => b
  | s a, b => a.add b.s
def N.mul : N → N → N
  | z, _ => z
  | s a, b => b.add (a.mul b)
"""


def applied(text, action):
    [edit] = action["edit"]["documentChanges"][0]["edits"]
    lines = text.splitlines(keepends=True)
    start, end = (
        len("".join(lines[: edit["range"][side]["line"]])) + edit["range"][side]["character"]
        for side in ("start", "end")
    )
    return text[:start] + edit["newText"] + text[end:]


def actions_at_the_tactic(editor, text):
    before = text[: text.index("suggest_proof")]
    return editor.code_actions(before.count("\n"), len(before.rsplit("\n", 1)[1]) + 1)


@pytest.mark.parametrize(
    "theorem",
    [
        f"/-- Twice. -/\n@[simp]\ntheorem t {TWICE} := by suggest_proof\n",
        f"theorem t {TWICE} ∧ True := by\n  constructor\n  · suggest_proof\n  · trivial\n",
        f"namespace Stack\nexample {TWICE} := by\n  skip <;> suggest_proof\nend Stack\n",
        f"{NUMBERS}theorem t (a b : N) : (a.mul b).mul a = a.mul (b.mul a) := by suggest_proof\n",
    ],
    ids=["after by", "in a bullet", "after a combinator", "with a new function"],
)
def test_both_actions_compile_without_the_package(stacks, make, theorem):
    text = HEADER + theorem
    with Editor(make({"A.lean": ""})) as editor:
        editor.open("A.lean", text).messages()
        inline, above = (applied(text, action) for action in actions_at_the_tactic(editor, text))
    assert "have " in inline
    assert above.count("theorem ") > text.count("theorem ")
    for result in (inline, above):
        plain = result.removeprefix("import Interesting\n")
        assert stacks.run("lean", "--stdin", input=plain).stdout == ""


def test_a_partial_proof_can_be_applied(make):
    text = f"{HEADER}set_option interesting.prove.lemmas false\n"
    text += "set_option interesting.prove.maxCost 3\n"
    text += f"example {TWICE} := by\n  suggest_proof\n"
    with Editor(make({"A.lean": ""})) as editor:
        [message] = editor.open("A.lean", text).messages()
        assert "These goals stay open" in message
        [action] = actions_at_the_tactic(editor, text)
        assert editor.edit(applied(text, action)).messages() == ["declaration uses `sorry`"]


def test_an_edit_stops_the_tactic(make):
    start = "import Interesting\nset_option interesting.prove.heartbeats 0\n"
    start += "set_option interesting.prove.maxCost 100000\n"
    start += "def f : Nat → Nat → Nat\n  | 0, n => n\n"
    start += "  | k + 1, n => f k (if n % 2 = 0 then n / 2 else 3 * n + 1)\n"
    endless = '#eval "begun"\nexample (n : Nat) : ∃ k, f k (n + 1) = 1 := by suggest_proof\n'
    with Editor(make({"A.lean": ""})) as editor:
        editor.open("A.lean", start + endless).wait_for("begun")
        # Only the search takes this much processor time.
        started = editor.worker().cpu_times().user
        while editor.worker().cpu_times().user < started + 1:
            editor.worker().cpu_percent(interval=0.1)
        assert editor.edit(f"{start}#eval f 1 1\n").messages() == ["4"]
        editor.wait_until_idle()


def test_statements_and_proofs_are_read_as_people_paste_them(stacks):
    law = "∀ (s : Stack Nat),\r\ns.glue .empty = s"
    pasted = "theorem foo (s : Stack Nat) :\n    s.glue .empty = s"
    tactics = "induction s <;> simp_all [Stack.glue]"
    lines = [
        {"statement": law, "proof": f"by\r\nintro s\r\n{tactics}\r\n"},
        {"statement": pasted, "proof": f"by {tactics}"},
        {"statement": f"{pasted} := by\n  sorry"},
        {"statement": law, "proof": ""},
    ]
    answers = stacks.batch("prove", lines=lines)
    assert [answer["prover"] for answer in answers] == ["given", "given", "built-in", "built-in"]


def test_an_unproved_line_says_why(stacks):
    lines = [
        {"statement": "2 = 3", "proof": "rfl"},
        {"statement": "2 = 2", "proof": "by native_decide"},
        {"statement": "∀ p : Nat → Prop, (∀ q : Nat → Prop, ∃ n, q n) ∨ ∃ n, p n"},
        {"statement": "∀ s : Stack Nat, s.turn.turn = s"},
    ]
    answers = stacks.batch("prove", "--seconds=300", lines=lines)
    assert [answer["stop"] for answer in answers] == ["rejected", "refused", "exhausted", None]
    assert [bool(answer["detail"]) for answer in answers] == [True, True, True, False]
    assert "⊢" in answers[2]["goals"][0]


def test_a_proof_goes_around_a_simp_lemma_that_rests_on_sorry(make):
    text = "def tri : Nat → Nat\n  | 0 => 0\n  | n + 1 => tri n + 3\n"
    text += "@[simp] theorem tri_eq (n : Nat) : tri n = 3 * n := sorry\n"
    project = make({"A.lean": text}, requires="").build()
    [answer] = project.batch("prove", lines=[{"statement": "∀ n, tri n = 3 * n"}])
    assert answer["status"] == "proved"


def test_an_invented_name_does_not_hide_the_users_own(make):
    count = "def N.toNat : N → Nat\n  | z => 1\n  | s a => a.toNat * 2\n"
    project = make({"A.lean": NUMBERS + count}, requires="").build()
    statement = "∀ a b : N, (a.mul b).toNat = (b.mul a).toNat ∧ 0 < a.toNat"
    [answer] = project.batch("prove", "--seconds=200", lines=[{"statement": statement}])
    assert "asNat" in answer["proof"]


def test_a_lemma_may_mention_what_the_users_namespace_hides(make):
    larger = "def N.max : N → N → N\n  | z, b => b\n  | a, z => a\n  | s a, s b => s (a.max b)\n"
    project = make({"A.lean": NUMBERS + larger}, requires="").build()
    statement = "∀ a b c : N, (a.max b).add c = (c.add b).max (c.add a)"
    [answer] = project.batch("prove", "--seconds=200", lines=[{"statement": statement}])
    assert answer["status"] == "proved"
