"""`#interesting` under a real `lake serve`."""

import contextlib
import json
import os
import re
import time

import psutil
import pytest
from conftest import sources

from harness.editor import PROGRESS, Editor

DUMP = """
open Lean in run_cmd
  let row (s : Interesting.Score) := (toString (privateToUserName s.name),
    s.proofLines, s.descriptionLength, s.statementLength, s.users)
  logInfo (toJson ((← Interesting.scoreFile).map row)).compress
"""


def wait_for(find):
    for _ in range(60_000):
        if found := find():
            return found
        time.sleep(0.002)
    raise AssertionError("it never happened")


def lengths(message):
    found = re.search(r"V = ([\d,]+) proof.*\nL = ([\d,]+) char", message)
    return tuple(int(number.replace(",", "")) for number in found.groups())


@pytest.mark.parametrize("view", ["cited", "term"])
@pytest.mark.parametrize("header", ["", "module\n"], ids=["plain", "module"])
def test_the_editor_and_the_cli_agree(make, header, view):
    text = f"{header}import Interesting\n" + sources("peano")["Peano.lean"]
    text += "theorem far (a b : Nat) : a.gcd b * a.lcm b = a * b := Nat.gcd_mul_lcm a b\n"
    project = make({"A.lean": text}).build()
    columns = ["proof_lines", "description_length", "statement_length", "users"]
    scores = project.scores("--premises", view).items()
    with Editor(project) as editor:
        text += f'set_option interesting.premises "{view}"{DUMP}'
        [dump] = editor.open("A.lean", text).messages()
    rows = json.loads(dump.replace("[", "").replace("]", "").join("[]"))
    assert rows == [cell for name, t in scores for cell in [name, *(t[c] for c in columns)]]


def test_no_edit_leaves_an_old_score(make):
    def text(proof, between=""):
        return (
            "import Interesting\n"
            "theorem a : True := by\n  skip\n  skip\n  simp\n"
            "theorem b : True := by simp\n"
            f"theorem t : True := {proof}\n{between}"
            "theorem u : True := t\n#interesting u\n"
        )

    with Editor(make({"A.lean": ""})) as editor:
        editor.open("A.lean", text("a"))
        for _ in range(8):
            for proof, between, lines in [("b", "", 3), ("a", "", 5), ("a", "-- x\n", 5)]:
                editor.edit(text("oops"))
                assert lengths(editor.edit(text(proof, between)).messages()[0])[0] == lines
        assert "It rests on `sorry`." in editor.edit(text("oops")).messages()[-1]


def test_the_predictor_stays_open_is_replaced_when_killed_and_ends_with_the_server(make):
    def predictors():
        return [p for p in editor.processes() if p.name() == "interesting-predict"]

    text = "import Interesting\n#interesting (∀ n : Nat, n.gcd {0} ≤ {0})\n"
    with Editor(make({"A.lean": ""})) as editor:
        first = editor.open("A.lean", text.format(6)).messages()
        assert "predicted" in first[-1]
        [predictor] = predictors()
        editor.edit(text.format(7)).messages()
        assert predictors() == [predictor]
        predictor.kill()
        wait_for(lambda: predictor.status() == psutil.STATUS_ZOMBIE)
        assert editor.edit(text.format(6)).messages() == first
        [predictor] = predictors()
        editor.worker().kill()
        wait_for(lambda: not predictor.is_running() or predictor.status() == psutil.STATUS_ZOMBIE)


def test_a_panic_is_an_error_on_its_command(make):
    text = """import Interesting
run_cmd discard <| Interesting.Editor.offThread <|
  Interesting.Core.run "panic" .empty fun _ => pure ()
#interesting Nat.add_comm
"""
    with Editor(make({"A.lean": ""})) as editor:
        panic, score = editor.open("A.lean", text).messages()
    assert panic == "interesting: internal error: a panic was asked for. Please report it."
    assert score.startswith("Nat.add_comm: interestingness")


def test_names_can_be_hovered(make):
    with Editor(make({"A.lean": ""})) as editor:
        editor.open("A.lean", "import Interesting\n#interesting Nat.gcd_mul_lcm").messages()
        place = {"textDocument": {"uri": editor.uri}, "position": {"line": 1, "character": 16}}
        assert (
            "Nat.gcd_mul_lcm (m n"
            in editor.request("textDocument/hover", place)["contents"]["value"]
        )
        session = editor.request("$/lean/rpc/connect", {"uri": editor.uri})
        call = {"method": "Lean.Widget.getInteractiveDiagnostics", "params": {}}
        rich = json.dumps(editor.request("$/lean/rpc/call", place | session | call))
    assert '"subexprPos": "/"}, {"text": "Nat.gcd_dvd_left"}' in rich


def test_the_import_alone_does_no_work(make):
    project = make({"A.lean": "import Interesting\ntheorem t : True := trivial"})
    project.run("rm", "-r", project.cache)
    project.build()
    assert not project.cache.exists()


def test_an_import_that_changed_is_never_scored(make):
    project = make({"A.lean": "theorem t : True := by simp", "B.lean": ""})
    with Editor(project) as editor:
        editor.open("B.lean", "import Interesting\nimport A\n").messages()
        project.write("A.lean", "theorem t : True := by\n  skip\n  simp")
        asking = "import Interesting\nimport A\n#interesting t\n"
        assert "changed since the last build: `A`" in editor.edit(asking).messages()[-1]
        project.build()
        assert "Restart the file" in editor.edit(asking + "#interesting t").messages()[-1]
        editor.notify("textDocument/didClose", {"textDocument": {"uri": editor.uri}})
        assert lengths(editor.open("B.lean", asking).messages()[-1])[0] == 2


def warm_cache(project):
    """Scores `project` after backdating its files, since the cache does not rely on new times."""
    for path in project.root.rglob("*"):
        os.utime(path, (time.time() - 60,) * 2)
    return project.scores()


def test_an_edit_to_a_cached_module_in_the_header_is_noticed(make):
    project = make({"A.lean": "theorem t : True := by simp", "B.lean": ""}).build()
    warm_cache(project)
    with Editor(project) as editor:
        editor.open("B.lean", "import Interesting\nimport A\n").messages()
        project.write("A.lean", "theorem t : True := by\n  skip\n  simp")
        messages = editor.edit("import Interesting\nimport A\n#interesting t\n").messages()
        assert "changed since the last build: `A`" in messages[-1]


def test_a_cached_indirect_import_is_scored_as_lean_has_loaded_it(make):
    lemma, theorem = "theorem l : True := by simp", "import A.Base\ntheorem t : True := l"
    project = make({"A/Base.lean": lemma, "A.lean": theorem, "B.lean": ""}).build()
    built = warm_cache(project)["t"]["proof_lines"]
    header = "import Interesting\nimport A\n"
    with Editor(project) as editor:

        def answer(command):
            return "\n".join(editor.edit(header + command).messages())

        editor.open("B.lean", header).messages()
        project.write("A/Base.lean", "theorem l : True := by\n  skip\n  simp")
        assert lengths(answer("#interesting t"))[0] == built
        assert "L = " in answer("#interesting (True ∧ True) given [t]")
        # The cache has no facts for this view, and they cannot be read from the new source.
        other_view = 'set_option interesting.premises "term"\n#interesting '
        assert "changed since the last build: `A.Base`" in answer(other_view + "t")
        project.build()
        assert "Restart the file" in answer(other_view + "l")


def test_a_cold_start_shows_progress_and_an_edit_cancels_it(make):
    project = make({"A.lean": ""})
    project.run("rm", "-r", project.cache)
    with Editor(project) as editor:
        editor.open("A.lean", "import Interesting\n").messages()
        worker = editor.worker()
        editor.edit("import Interesting\n#interesting Nat.add_comm")
        # An extractor that stands still makes the start slow on any machine.
        stopped = wait_for(lambda: [p for p in worker.children() if "extract" in p.name()])[0]
        stopped.suspend()
        editor.wait_for(PROGRESS)
        assert editor.edit("import Interesting\n#check 1").messages() == ["1 : Nat"]
        with contextlib.suppress(psutil.NoSuchProcess):
            stopped.resume()
        wait_for(lambda: not editor.is_working())
        assert worker.children() == []
        assert not list(project.cache.rglob("library-*"))
        assert "V = " in editor.edit("import Interesting\n#interesting Nat.add_comm").messages()[0]


def test_edits_leave_no_info_trees_behind(make):
    def text(number):
        return (
            "import Interesting\ntheorem a : True := trivial\n"
            f"theorem b : {number} = {number} := rfl\n"
            "theorem c : True := a\n"
        )

    with Editor(make({"A.lean": ""})) as editor:
        editor.open("A.lean", text(0)).messages()
        for number in range(40):
            editor.edit(text(number)).messages()
        asking = text(39) + "#interesting c\n#eval Interesting.Editor.Citations.entryCount"
        score, kept = editor.edit(asking).messages()
    assert lengths(score)[0] == 3
    assert int(kept) < 10
