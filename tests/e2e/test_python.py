"""The Python package: its installation and its client."""

import os
import pickle
import shutil
import subprocess
import sys

import psutil
import pytest

from harness.project import CHECKOUT, PROGRAM
from interesting import Client, Failure, Goal, InterestingError, Proposal

GIVEN = ["List.reverse_append"]


def test_pip_installs_a_package_with_its_types_and_its_model(tmp_path):
    source, target = tmp_path / "source", tmp_path / "installed"
    for folder in ["python", "training", "models"]:
        shutil.copytree(CHECKOUT / folder, source / folder)
    shutil.copy(CHECKOUT / "pyproject.toml", source)
    install = [sys.executable, "-m", "pip", "install", "--quiet", "--target", target, source]
    subprocess.run(install, check=True)
    assert (target / "interesting/py.typed").exists()
    sources = {file.relative_to(source / "python") for file in source.glob("python/**/*.py")}
    assert {file.relative_to(target) for file in target.glob("**/*.py")} == sources
    command = [sys.executable, "-m", "interesting.predictor", "--help"]
    environment = os.environ | {"PYTHONPATH": str(target), "COLUMNS": "1000"}
    usage = subprocess.check_output(command, env=environment, cwd=tmp_path, text=True)
    model = target / "interesting/predictor/built_in"
    assert f"(default: {model})" in usage
    assert (model / "weights.pt").read_bytes() == (CHECKOUT / "models/weights.pt").read_bytes()


def test_scores_are_those_of_the_program(peano):
    scores, printed = Client(peano.root, executable=PROGRAM).scores(), peano.scores()
    assert {s.name: s.proof_lines for s in scores} == {
        name: theorem["proof_lines"] for name, theorem in printed.items()
    }


def test_a_tested_reward_puts_false_and_vacuous_below_every_true_statement(stacks):
    reasons = {
        "∀ l : List Nat, l.reverse = l": "false",
        "∀ l : List Nat, l.length * 2 = 1 → l.reverse.sum = 7": "vacuous",
        "∀ l : List Nat, l.reverse.sum ≥ l.head?.getD 0": "valid",
        "∀ l : List Nat, l.reverse.reverse = l": "trivial",
        "∀ a b : Nat, a * a + b ≥ a": "irrelevant",
    }
    proposals = [Proposal(statement=statement, given=GIVEN) for statement in reasons]
    with Client(stacks.root, executable=PROGRAM, jobs=1) as client:
        tested = client.reward(proposals, test=True, seconds=60)
        untested = client.reward(proposals[:3], seconds=60)
    assert [answer.reason for answer in tested] == list(reasons.values())
    false, vacuous, valid, *true = tested
    assert max(false.reward, vacuous.reward) < min(answer.reward for answer in [valid, *true])
    assert false.detail.startswith("l := [")
    assert (valid.tests > 20, valid.reward) == (True, pytest.approx(untested[2].reward))
    assert (untested[0].reason, untested[0].tests) == ("valid", None)


def test_a_client_is_pickled_without_its_processes_and_survives_their_death(stacks):
    goals = [Goal("∀ s : Stack Nat, s.glue .empty = s"), Goal("∀ s : Stack Nat, s.turn = s")]
    before = set(psutil.Process().children())
    with Client(stacks.root, ["A"], PROGRAM, jobs=1) as client:
        proved, false = client.prove(goals, seconds=300)
        assert (proved.status, false.status) == ("proved", "false")
        [process] = set(psutil.Process().children()) - before
        with pickle.loads(pickle.dumps(client)) as copy:
            known, unknown = copy.predict([goals[0], Goal("True", given=["missing"])])
        assert known.low <= known.proof_lines <= known.high
        assert isinstance(unknown, Failure)
        process.kill()
        with pytest.raises(InterestingError, match="status -9"):
            client.prove(goals, seconds=300)
        checked = Goal(goals[0].statement, proof=proved.proof)
        assert client.prove([checked], seconds=300)[0].prover == "given"
    assert set(psutil.Process().children()) == before


def test_a_failure_names_its_cause(stacks):
    with pytest.raises(InterestingError, match="Missing"):
        Client(stacks.root, ["Missing"], PROGRAM).prove([Goal("True")])
    with pytest.raises(InterestingError, match="cannot run `no-such-program`"):
        Client(stacks.root, executable="no-such-program").scores()
