"""The library that is small enough to score on paper."""

import pytest
from conftest import sources


@pytest.mark.parametrize("ending", ["\n", "\r\n"], ids=["LF", "CRLF"])
def test_it_scores_exactly(make, expected, ending):
    project = make({"Peano.lean": sources("peano")["Peano.lean"].replace("\n", ending)}).build()
    scores = project.scores()
    assert scores.keys() == expected["theorems"].keys()
    for name, right in expected["theorems"].items():
        assert {key: scores[name][key] for key in right} == right
    for case in expected["conditional"]:
        found = project.scores(*(f"--given={name}" for name in case["given"]))[case["name"]]
        assert found["proof_lines"] == case["proof_lines"]
        assert found["description_length"] == case["description_length"]
        assert found["interestingness"] == pytest.approx(case["interestingness"], abs=1e-4)


def test_proof_terms_hold_what_tactics_found(peano):
    scores = peano.scores("--premises", "term")
    assert scores["by_omega"]["proof_lines"] > 100
    assert {"N.add_s", "N.s_add", "N.z_add"} <= set(scores["N.add_comm"]["premises"])
