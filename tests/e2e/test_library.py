"""The 46,000 theorems that come with Lean."""

import json
import os
from statistics import mean, median

import pytest

from harness.project import CHECKOUT


@pytest.fixture(scope="module")
def theorems(peano):
    return peano.json("score", "Init", "Std", "--deprecated", "--no-cache")["theorems"]


def test_the_figures_are_near_those_of_an_independent_script(theorems):
    def column(name):
        return [theorem[name] for theorem in theorems]

    assert len(theorems) == pytest.approx(46_221, rel=0.01)
    assert sum(map(len, column("premises"))) == pytest.approx(79_000, rel=0.01)
    assert median(column("statement_length")) == 84
    assert median(column("proof_lines")) == pytest.approx(43, rel=0.03)
    # The messages of panics, which L leaves out on purpose, would add 5% to the median.
    assert 1.05 * median(column("description_length")) == pytest.approx(7_619, rel=0.1)
    assert mean(column("interestingness")) == pytest.approx(2.1, rel=0.1)


def test_leans_parser_finds_the_same_theorems_and_measures(peano, theorems):
    """On every fourth file, or with `INTERESTING_ROUNDS` set, on all."""
    step = 1 if "INTERESTING_ROUNDS" in os.environ else 4
    chosen = set(sorted({theorem["file"] for theorem in theorems})[::step])
    files, theorems = "\n".join(chosen), [t for t in theorems if t["file"] in chosen]
    oracle = CHECKOUT / "tests/oracle/Parse.lean"
    lines = peano.run("lean", "--run", oracle, "Init", "Std", input=files).stdout.splitlines()
    parsed = {(p["file"], p["line"]): p for p in map(json.loads, lines)}
    listed = {(t["file"], t["line"]): t for t in theorems}
    assert len(listed) == len(theorems)
    assert listed.keys() - parsed.keys() == set(), "generated names are listed"
    assert {place for place, p in parsed.items() if p["kind"] == "theorem"} <= listed.keys()
    for measure in ["statement_length", "own_lines"]:
        assert [
            t["name"] for place, t in listed.items() if t[measure] != parsed[place][measure]
        ] == []
