"""`dataset`, `evaluate` and the trainer."""

import json
import sys
from collections import defaultdict

from playwright.sync_api import expect

from harness.browser import browse
from harness.project import CHECKOUT, PROGRAM

ROLES = ["base", "remaining_keep", "remaining_remove", "base_drop", "lemma_context", "lemma_native"]


def dataset(project, *args):
    return list(map(json.loads, project.cli("dataset", *args).stdout.splitlines()))


def test_rows_hold_text_and_the_v_that_score_gives(peano):
    rows = dataset(peano)
    assert [(row["group"], row["role"]) for row in rows] == [
        (group, role) for group in range(len(rows) // 6) for role in ROLES
    ]
    own = [row for row in rows if row["root"] == "N.add_comm"]
    assert own[0]["schema"] == 1
    assert own[0]["target"] == {"name": "N.add_comm", "text": "(a b : N) : add a b = add b a"}
    assert [definition["name"] for definition in own[0]["definitions"]] == ["N", "N.add"]
    for row in own[:18]:
        given = [f"--given={premise['name']}" for premise in row["premises"]]
        assert row["label"] == peano.scores(*given)[row["target"]["name"]]["proof_lines"]


def test_proofs_are_added_as_they_are_written(peano):
    rows, plain = dataset(peano, "--proofs"), dataset(peano)
    source = (peano.root / "Peano.lean").read_text()
    for row, without in zip(rows, plain, strict=True):
        for theorem in [row["target"], *row["premises"]]:
            proof = theorem.pop("proof")
            assert proof.startswith((":=", "|"))
            assert f"{proof}\n" in source or f"{proof} --" in source
        assert row == without


def test_the_seed_decides_and_no_unit_straddles_the_split(peano, tmp_path):
    args = ["Init.Data.List", "--groups=400"]
    rows = dataset(peano, *args)
    assert len(rows) == 6 * 400
    assert all(
        part["text"] for r in rows for part in [r["target"], *r["premises"], *r["definitions"]]
    )
    peano.cli("dataset", *args, "--out", str(path := tmp_path / "d.jsonl"))
    assert list(map(json.loads, path.read_text().splitlines())) == rows
    assert dataset(peano, *args, "--seed=1") != rows
    for field, data in [("root", rows), ("module", dataset(peano, *args, "--split-by=module"))]:
        splits = defaultdict(set)
        for row in data:
            splits[row[field]].add(row["split"])
        assert set(map(frozenset, splits.values())) >= {frozenset(["train"]), frozenset(["test"])}
        assert all(len(parts) == 1 for parts in splits.values())


def test_a_library_with_nothing_to_learn_from_is_refused(make):
    project = make({"A.lean": "def one := 1"}).build()
    for verb in ["dataset", "evaluate"]:
        assert "these modules have no finished proof" in project.error(verb)
    assert "no set of 16 premises or more" in project.error("dataset", "--premise-sets")


def test_premise_sets_are_the_base_drop_rows_without_their_theorem(peano):
    args = ["Init.Data.Nat.Lcm", "Init.Data.Nat.Gcd", "Init.Data.List.Sort", "--split-by=module"]
    rows = {
        tuple(premise["name"] for premise in row["premises"]): row
        for row in dataset(peano, *args)
        if row["role"] == "base_drop"
    }
    sets = dataset(peano, *args, "--premise-sets", "--train-sets=40", "--validation-sets=5")
    assert [line["split"] for line in sets] == 40 * ["train"] + 5 * ["validation"]
    assert len({line["id"] for line in sets}) == 45
    for line in sets:
        row = rows[tuple(name.split(".0.")[-1] for name in line["given"])]
        assert list(line) == ["schema", "id", "split", "definitions", "premises", "given"]
        assert line["split"] == row["split"]
        assert len(line["premises"]) >= 16
        assert line["premises"] == [
            {"name": f"h{place}", "text": premise["text"]}
            for place, premise in enumerate(row["premises"], 1)
        ]
        assert row["root"] not in line["given"]
    defined = {definition["name"] for line in sets for definition in line["definitions"]}
    assert "Nat.gcd" in defined
    assert "HMul" not in defined
    given = [f"--given={name}" for name in {name for line in sets for name in line["given"]}]
    peano.cli("score", *args[:3], *given)


def test_evaluate_puts_the_model_beside_the_baselines(peano, tmp_path):
    plot = tmp_path / "plot.html"
    result = peano.json("evaluate", "Init.Data.List", "--groups=400", "--plot", str(plot))
    model, counts, _, _, monotone, network = result["predictors"]
    assert model["groups"]["rows"] == 5 * 400
    assert model["groups"]["mae"] < counts["groups"]["mae"]
    assert model["bare"]["spearman"] > counts["bare"]["spearman"]
    assert model["monotonicity_broken"] == 0 < counts["monotonicity_broken"]
    assert monotone["monotonicity_broken"] == network["monotonicity_broken"] == 0
    assert 0.6 < result["coverage"]["groups"] < 0.95
    with browse() as page:
        page.goto(plot.as_uri())
        expect(page.locator("section")).to_have_count(6)
        dots = page.locator("section").first.locator("[aria-label=dot] circle")
        expect(dots).to_have_count(len(model["calibration"]))


def test_a_trained_model_is_used_by_the_options(make, monkeypatch):
    # PyTorch's threads spin while other tests hold the cores.
    monkeypatch.setenv("OMP_NUM_THREADS", "1")
    project = make({"A.lean": ""})
    train = [sys.executable, CHECKOUT / "training", "Init.Data.List", "--program", PROGRAM]
    train += ["--groups=250", "--epochs=1"]
    project.run(*train, "--from-scratch", "--out=my model")
    assert "holds a model" in project.run(*train, "--out=my model", status=1).stderr
    project.run(*train, "--start=my model", "--out=tuned")

    statement = "∀ a b : Nat, a.gcd b ∣ a * b"
    predict = ["predict", "Init", "--statement", statement]
    choices = [[], ["--model=my model"], ["--model=tuned"]]
    assert len({project.json(*predict, *model)["proof_lines"] for model in choices}) == 3
    measured = project.json(
        "evaluate", "Init.Data.List", "--model=my model", "--no-baselines", "--groups=300"
    )
    assert measured["predictors"][0]["monotonicity_broken"] == 0

    commands = [
        f'set_option interesting.model "{m}"\n#interesting ({statement})\n'
        for m in ["", "tuned", "none"]
    ]
    project.write("A.lean", "import Interesting\n" + "".join(commands))
    output = project.run("lake", "lean", "A.lean", status=1).stdout
    assert len({line for line in output.splitlines() if line.startswith("V ≈")}) == 2
    assert f"cannot use the model in {project.root / 'none'}" in output
