"""One step of each stage of the conjecturer's training, on the real base model."""

import json
import os
import sys

from harness.project import CHECKOUT, PROGRAM

COMMAND = [sys.executable, "-m", "interesting.conjecturer", "Init.Data.List", "--program", PROGRAM]
COMMAND += ["--train-sets=40", "--validation-sets=2", "--set-size=2", "--searches=3"]
COMMAND += ["--search-seconds=15", "--warm-up-steps=1", "--steps=1", "--generations=2"]
COMMAND += ["--batch-size=2", "--reply-tokens=12"]


def test_one_command_goes_from_a_project_to_a_model_and_resumes(peano, tmp_path):
    def train(*options, status=0):
        env = os.environ | {"PYTHONPATH": str(CHECKOUT / "python"), "OMP_NUM_THREADS": "1"}
        return peano.run(*COMMAND, f"--out={tmp_path}", *options, env=env, status=status)

    def stored(name):
        return json.loads((tmp_path / name).read_text())

    table = train().stdout
    assert [line.split()[0] for line in table.splitlines()] == ["model", "base", "warm-up", "grpo"]
    contexts = stored("contexts.json")
    assert {len(context["given"]) for context in contexts} == {2}
    held_out = [context["prompt"] for context in contexts if context["split"] == "validation"]
    laws = stored("laws.json")
    assert all(law["prompt"] not in held_out for law in laws)
    assert laws[0]["completion"][0]["content"].startswith("<<<STATEMENT>>> ∀")
    assert len(stored("grpo.json")["replies"]) == len(held_out) == 2
    weights = tmp_path / "model/model.safetensors"
    written = weights.stat().st_mtime_ns

    assert train().stdout == table
    assert "holds another run, with seed 31" in train("--seed=1", status=1).stderr
    assert weights.stat().st_mtime_ns == written
