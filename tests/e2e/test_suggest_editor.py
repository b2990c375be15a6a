"""`#suggest_conjectures` under a real `lake serve`, and its panel in the real infoview."""

import re

import pytest
from conftest import CRASHING, REVERSE, STACKS
from playwright.sync_api import expect

from harness.browser import browse
from harness.editor import Editor
from harness.infoview import Infoview
from harness.project import CHECKOUT

START = "import Interesting\nset_option interesting.seconds 500\n"
COMMAND = "#suggest_conjectures"
TURN = f"{START}{STACKS}{COMMAND} Stack.turn\n"
ENDLESS = "import Interesting\nset_option interesting.seconds 100000\n"


@pytest.fixture(scope="module")
def project(make_once):
    return make_once({"A.lean": ""})


@pytest.fixture
def editor(project):
    with Editor(project) as editor:
        yield editor


def searchers(editor):
    return [p for p in editor.processes() if p.name() == "interesting-search"]


def actions(editor):
    """The edits that the command offers, by the name of their theorem."""
    offered = editor.code_actions(editor.line_of(COMMAND), 3)
    return {action["title"].split()[3]: action["edit"] for action in offered}


def problems(editor):
    editor.messages()
    return [d["message"] for d in editor.diagnostics if d["severity"] < 3]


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
    text = ENDLESS + (CHECKOUT / "bench/fresh/Arithmetic.lean").read_text()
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


def test_a_crash_ends_only_the_worker(editor):
    editor.open("A.lean", "import Interesting\n#interesting").messages()
    server = editor.worker()
    message = editor.edit(f"{START}{CRASHING}{COMMAND} f\n").messages()[-1]
    assert re.match(r"\d+ conjectures? about f\n", message)
    assert "The search lost its worker" in message
    assert editor.worker() == server


def test_one_worker_serves_the_file_and_follows_its_edits(editor):
    text = START + "def g (b : Bool) := {}\n" + f"{COMMAND} g\n"
    assert (
        "g (g a) = a"
        in editor.open("A.lean", text.format("if b then false else true")).messages()[-1]
    )
    [worker] = searchers(editor)
    assert "g (g a) = a" not in editor.edit(text.format("if b then true else true")).messages()[-1]
    assert searchers(editor) == [worker]
    worker.kill()
    assert "g (g a) = a" in editor.edit(text.format("if b then false else true ")).messages()[-1]


def test_the_worker_runs_no_checked_proof_again_and_trusts_no_other(project, editor):
    text = f"""import Lean
{START}{STACKS}
theorem checked (s t : Stack α) : (s.glue t).depth = s.depth + t.depth := by
  run_tac (IO.FS.withFile "runs" .append (·.putStr "x") : IO Unit)
  induction s <;> simp_all +arith [Stack.glue, Stack.depth]
axiom cheat : False
@[simp] theorem by_axiom (s : Stack α) : s.turn.turn = s.glue s := by exact cheat.elim
@[simp] theorem by_error (s : Stack α) : s.turn.depth = 0 := by omega
{COMMAND} Stack.turn Stack.depth
"""
    message = editor.open("A.lean", text).messages()[-1]
    assert (project.root / "runs").read_text() == "x"
    assert "checked" in message
    assert not re.search(r"(?<![-`])by_(axiom|error)", message)
    assert "`by_error` is false" in message


def test_findings_survive_their_insertion_and_share_their_lemmas(editor):
    first = editor.open("A.lean", TURN).messages()[-1]
    [worker] = searchers(editor)
    # A search cannot run again, so the list must come from the first.
    worker.suspend()
    offered = list(actions(editor))
    while left := actions(editor):
        editor.apply(next(iter(left.values()))).messages()
    assert set(problems(editor)) <= {"declaration uses `sorry`"}
    last = editor.messages()[-1]
    assert re.findall(r"In the file, as `(.*)`", last) == offered
    assert editor.edit(TURN).messages()[-1] == first


def test_no_name_clashes_with_one_below(editor):
    below = "theorem Stack.turn_turn : True := trivial\n"
    editor.open("A.lean", TURN).messages()
    assert "Stack.turn_turn" in actions(editor)
    editor.edit(f"{TURN}example := 1\n{below}").messages()
    offered = actions(editor)
    assert "Stack.turn_turn" not in offered
    editor.edit(TURN.replace(COMMAND, f"\n{COMMAND}") + below).messages()
    [name] = [name for name in actions(editor) if name.startswith("Stack.turn_turn")]
    assert problems(editor.apply(actions(editor)[name])) == []


@pytest.mark.parametrize("is_above", [True, False], ids=["above", "below"])
def test_a_proof_goes_to_the_sorry_that_states_it(editor, is_above):
    stated = "/-- Mine. -/\ntheorem mine (a : List α) : ∀ b, a = rev b → rev a = b := by\n  sorry\n"
    parts = [stated, f"{COMMAND} rev\n"][:: 1 if is_above else -1]
    text = f"import Interesting\nset_option interesting.seconds 15\n{REVERSE}"
    messages = editor.open("A.lean", text + "".join(parts)).messages()
    assert any(re.search(r"proves `mine`.* in place of the `sorry`", text) for text in messages)
    assert problems(editor.apply(actions(editor)["mine"])) == []
    assert editor.text.count("/-- Mine. -/\ntheorem mine") == 1
    assert "mine" not in actions(editor)


def test_early_words_stay_true_and_come_once(editor):
    text = "import Interesting\n" + (CHECKOUT / "bench/fresh/Arithmetic.lean").read_text()
    early, final = editor.open("A.lean", f"{text}{COMMAND}\n").messages()
    assert early.startswith("First conjectures")
    assert not re.search("not proved|goes on|I [=≈]", early)
    assert "The time ran out" in final


def test_the_panel_inserts_the_ticked_rows_at_once(editor):
    editor.open("A.lean", TURN).messages()
    with browse() as page:
        infoview = Infoview(page, editor)
        infoview.look_at(editor.line_of(COMMAND))
        panel = page.locator("[data-interesting-suggestions]")
        twice = panel.get_by_label("Stack.turn_turn", exact=True)
        twice.check()
        infoview.look_at(0)
        expect(panel).to_have_count(0)
        infoview.look_at(editor.line_of(COMMAND))
        expect(twice).to_be_checked()
        panel.get_by_role("button", name="Tick all proved").click()
        ticked, version = panel.locator("input:checked").count(), editor.version
        panel.get_by_role("button", name=f"Insert {ticked} theorems").click()
        expect(panel.locator("input:disabled")).to_have_count(ticked)
        assert (editor.version, problems(editor)) == (version + 1, [])
        assert editor.text.count("theorem") >= ticked > 1


def test_old_links_land_on_the_command_or_say_why_not(editor):
    editor.open("A.lean", TURN).messages()
    with browse() as page:
        Infoview(page, editor).look_at(editor.line_of(COMMAND))
        # The infoview is not told of the edits, as when it is paused.
        links = page.get_by_role("button", name="[apply]")
        expect(links.nth(3)).to_be_visible()
        links.evaluate_all("links => links.slice(0, 3).forEach(link => link.click())")
        expect(page.locator("[data-interesting-suggestions] input:disabled").nth(2)).to_be_visible()
        assert set(problems(editor)) <= {"declaration uses `sorry`"}
        assert editor.text.endswith(f"\n\n{COMMAND} Stack.turn\n")
        changed = editor.text.replace("500", "501")
        editor.edit(changed)
        links.last.click()
        expect(page.get_by_role("alert")).to_contain_text("The file has changed since this search")
        assert editor.text == changed


def test_a_row_can_be_inserted_while_the_search_goes_on(editor):
    text = ENDLESS + (CHECKOUT / "bench/fresh/Arithmetic.lean").read_text()
    editor.open("A.lean", f"{text}{COMMAND}\n").wait_for("First conjectures")
    with browse() as page:
        Infoview(page, editor).glance_at(editor.line_of(COMMAND))
        panel = page.locator("[data-interesting-suggestions]")
        panel.get_by_label("power_eq_pow", exact=True).check()
        panel.get_by_role("button", name="Insert 1 theorem").click()
        expect(panel.get_by_label("power_eq_pow", exact=True)).to_be_disabled()
        expect(panel).to_have_attribute("aria-busy", "true")
        assert editor.text.count("theorem power_eq_pow ") == 1
