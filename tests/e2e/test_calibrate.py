"""`calibrate`, laws about new programs, and the proof that comes with a prediction."""

import json
import shutil

import pytest
from conftest import REVERSE

from harness.editor import Editor
from harness.project import CHECKOUT

LAW = "∀ l r : List Nat, (l ++ r).reverse.head? = r.getLast?.or l.getLast?"
QUICK = "--prove-seconds=0"


def lines(project, *args):
    return project.json("predict", "Init", "--statement", LAW, QUICK, *args)["proof_lines"]


def test_a_calibration_is_used_by_the_program_and_the_editor(make, tmp_path):
    project = make({"A.lean": f"import Interesting\n#interesting ({LAW})\n"})

    def in_editor():
        output = project.run("lake", "lean", "A.lean").stdout
        return next(line for line in output.splitlines() if line.startswith("V ≈"))

    before, shown = lines(project), in_editor()
    assert (
        "exact labels"
        in project.cli("calibrate", "Init.Data.List", "--groups=300", "--split-by=theorem").stdout
    )
    after = lines(project)
    assert before != after
    assert in_editor() != shown

    # A model's folder takes the same correction. A damaged one in the cache is only disposed of.
    folder = shutil.copytree(CHECKOUT / "models", tmp_path / "model")
    [cached] = project.cache.rglob("calibration/*.json")
    project.cli(
        "calibrate", "Init.Data.List", "--groups=300", "--split-by=theorem", "--into", str(folder)
    )
    assert (folder / "library.json").read_bytes() == cached.read_bytes()
    cached.write_text("{")
    assert (lines(project), lines(project, "--model", str(folder))) == (before, after)
    (folder / "library.json").write_text("{")
    error = project.error("predict", "--statement", "True", "--model", str(folder))
    assert "library.json is damaged" in error


def test_a_calibrated_model_stays_monotone_and_its_interval_holds(peano):
    args = ["evaluate", "Init.Data", "--groups=600", "--no-baselines", "--calibrated"]
    _, calibrated = peano.json(*args)["predictors"]
    assert (calibrated["name"], calibrated["monotonicity_broken"]) == ("calibrated model", 0)
    assert 0.7 < calibrated["coverage"]["groups"] < 0.9


def test_too_few_labels_are_refused(peano):
    assert "too few modules or theorems" in peano.error("calibrate")
    assert not list(peano.cache.rglob("calibration/*"))


def test_first_laws_do_not_see_the_other_laws_of_their_file(make):
    path = "Programs/Clocks.lean"
    project = make({path: (CHECKOUT / "training/laws" / path).read_text()}, requires="")
    result = project.build("+Programs.Clocks").json("evaluate", "Programs", "--first-laws")
    model, network, _ = result["predictors"]
    assert result["about_new_programs"] == model["bare"]["rows"] == 10
    assert model["coverage"] > network["coverage"]


@pytest.fixture(scope="module")
def reverse(make_once):
    return make_once({"A.lean": REVERSE}).build()


def test_a_quick_proof_has_the_scores_of_a_theorem_with_it(reverse, make):
    law = "∀ l : List Nat, (rev l).length = l.length"
    proof = reverse.json("predict", "--statement", law, "--prove-seconds=60")["proof"]
    theorem = f"theorem t : {law} := {proof['text']}\n"
    exact = make({"A.lean": REVERSE + theorem}, requires="").build().scores()["t"]
    fields = ["own_lines", "proof_lines", "interestingness"]
    assert [proof[field] for field in fields] == [exact[field] for field in fields]

    false = reverse.json(
        "predict", "--statement", "∀ l : List Nat, rev l = l", "--prove-seconds=60"
    )
    assert false["proof"] is None
    assert "the statement is false" in json.dumps(false["warnings"])
    assert reverse.json("predict", "--statement", law, QUICK)["proof"] is None


def test_the_editor_adds_a_quick_proof(reverse):
    text = """import Interesting
import A
variable {α : Type} (l : List α)
#interesting ((rev l).length = l.length)
#interesting (rev l = l)
set_option interesting.prove.quickHeartbeats 0 in
#interesting ((rev l).length = l.length)
"""
    with Editor(reverse) as editor:
        messages = editor.open("B.lean", text).messages()
    assert sum("Predicted interestingness" in message for message in messages) == 3
    [proved] = [message for message in messages if message.startswith("Proved")]
    assert "rev" in proved
