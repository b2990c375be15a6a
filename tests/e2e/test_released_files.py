"""The files that each release has written, in tests/released, still open and are used whole."""

import json
import shutil
import sys

import pytest

from harness.project import CHECKOUT, PROGRAM
from tests.released import sample
from tests.released.recordings import RELEASES


@pytest.fixture(scope="module")
def project(make_once):
    return sample.build(make_once)


@pytest.fixture(params=RELEASES, ids=lambda release: release.name)
def stored(request):
    return request.param / "stored"


def read(path):
    return json.loads(path.read_text())


def rows(text):
    return [json.loads(line) for line in text.splitlines()]


def restricted(today, released):
    """The JSON value `today` without the fields that have been added since `released`."""
    if isinstance(today, dict) and isinstance(released, dict):
        return {key: restricted(today[key], released[key]) for key in released if key in today}
    if isinstance(today, list) and isinstance(released, list) and len(today) == len(released):
        return list(map(restricted, today, released))
    # Reading a float and printing it again may change its last digit.
    return pytest.approx(today) if isinstance(today, float) else today


@pytest.mark.parametrize(
    ("file", "command"),
    [("dataset.jsonl", sample.DATASET), ("premise-sets.jsonl", sample.PREMISE_SETS)],
    ids=["dataset", "premise sets"],
)
def test_the_same_seed_gives_the_stored_rows_and_splits(project, stored, file, command):
    """Otherwise a model that was trained on a stored file could be tested on its own rows."""
    released = rows((stored / file).read_text())
    assert restricted(rows(project.cli(*command).stdout), released) == released


def test_the_labels_of_a_dataset_are_what_score_gives_for_its_premises(project, stored):
    for row in rows((stored / "dataset.jsonl").read_text())[:6]:
        given = [f"--given={premise['name']}" for premise in row["premises"]]
        assert project.scores("Chain", *given)[row["target"]["name"]]["proof_lines"] == row["label"]


def test_reward_takes_premise_sets_as_its_requests(project, stored):
    sets = rows((stored / "premise-sets.jsonl").read_text())
    requests = [row | {"statement": row["premises"][0]["text"].removeprefix(":")} for row in sets]
    answers = project.batch("reward", "Chain", "--seconds=60", "--jobs=1", lines=requests)
    assert [(answer["id"], answer["reason"], answer["detail"]) for answer in answers] == [
        (row["id"], "restated", row["given"][0]) for row in sets
    ]


def test_a_saved_review_is_shown_whole_in_each_format(project, stored):
    released, show = read(stored / "review.json"), ["review", f"--from={stored / 'review.json'}"]
    assert restricted(project.json(*show), released) == released
    for form in ["table", "markdown", "github", "sarif"]:
        printed = project.cli(*show, f"--format={form}", "--fail-on=sorry", status=1).stdout
        texts = [finding["name"] for finding in released["findings"]]
        if form in ("table", "markdown"):
            texts += released["removed"]
            texts += [f["before"] for f in released["findings"] if "before" in f]
            for theorem in released["theorems"]:
                scores = [theorem["interestingness"], theorem["given_base"]["interestingness"]]
                texts += [theorem["name"], *(f"{score:.2f}" for score in scores)]
        assert [text for text in texts if text not in printed] == []


def test_a_model_predicts_what_it_did(project, stored):
    released = read(stored / "model-prediction.json")
    answer = project.json(*sample.PREDICT, f"--model={stored / 'model'}")
    assert {key: answer[key] for key in released} == pytest.approx(released, rel=1e-3)
    built_in = project.json(*sample.PREDICT)
    assert built_in["proof_lines"] != pytest.approx(released["proof_lines"], rel=1e-2)


def test_the_trainer_fine_tunes_a_stored_model(project, stored, monkeypatch):
    """One epoch leaves the weights near the stored ones. Its own seed would start far from them."""
    import torch

    # PyTorch's threads spin while other tests hold the cores.
    monkeypatch.setenv("OMP_NUM_THREADS", "1")
    trainer = [sys.executable, CHECKOUT / "training", "--program", PROGRAM, *sample.TRAIN]
    project.run(*trainer, "--start", stored / "model", "--out=tuned", "--force", "--seed=1")
    assert read(project.root / "tuned/tokenizer.json") == read(stored / "model/tokenizer.json")
    before, after = (
        torch.load(f / "weights.pt") for f in [stored / "model", project.root / "tuned"]
    )
    largest = max(before, key=lambda name: before[name].numel())
    assert torch.allclose(before[largest], after[largest], atol=0.02)


def proofs(round):
    return {c["name"]: c["proof"] for c in round["candidates"] if "proof" in c}


def test_a_run_that_was_cut_short_goes_on_with_all_its_proofs(project, stored, tmp_path):
    folder = shutil.copytree(stored / "run", tmp_path / "run")
    first, second = read(folder / "run.json")["rounds"]
    project.cli(*sample.DISCOVER, "--rounds=2", "--seconds=2", f"--out={folder}")
    ended, resumed = read(folder / "run.json")["rounds"]
    assert restricted(ended, first) == first
    assert (second["stage"], resumed["stage"]) == ("searched", "promoted")
    assert restricted(proofs(resumed), proofs(second)) == proofs(second) != {}
    theorems = (folder / "Discovered.lean").read_text()
    kept = [c for c in first["candidates"] if c["fate"] in ("promoted", "lemma")]
    assert {c["proof"]["declaration"] in theorems for c in kept} == {True}


def test_judge_rates_the_promoted_theorems_of_a_run(project, stored):
    candidates = read(stored / "run/run.json")["rounds"][0]["candidates"]
    promoted = {c["name"]: c["scores"] for c in candidates if c["fate"] == "promoted"}
    [run] = project.json("judge", str(stored / "run"), "--jobs=1")["runs"]
    assert {theorem["name"] for theorem in run["theorems"]} == promoted.keys()
    mean = sum(scores["interestingness"] for scores in promoted.values()) / len(promoted)
    assert run["mean_interestingness"] == pytest.approx(mean)


def ground_with(project, embeddings, env):
    """Runs `ground` on a cache that has only these embeddings. It must give the stored scores."""
    for lasting in project.cache.glob("lasting-*"):
        shutil.rmtree(lasting)
    for lasting in embeddings.glob("lasting-*"):
        shutil.copytree(lasting, project.cache / lasting.name)
    scores = {
        row["name"]: row["score"]
        for row in project.json(*sample.GROUND, "--ranking=similarity", env=env)["theorems"]
    }
    assert scores == pytest.approx(read(embeddings / "scores.json"), abs=0.01)


def test_stored_embeddings_are_not_asked_of_the_endpoint_again(project, stored):
    with sample.FixedEmbedder() as embedder:
        ground_with(project, stored / "embeddings/endpoint", embedder.environment)
    assert embedder.embedded == []


def test_stored_embeddings_of_the_default_model_are_not_computed_again(project, stored):
    """What is computed is saved, so no file of embeddings may be written."""
    embeddings = stored / "embeddings/minilm"
    ground_with(project, embeddings, sample.MINILM | sample.ONNX_RUNTIME)

    def written(root):
        files = root.glob("lasting-*/embeddings/*/*")
        return {file.relative_to(root): file.stat().st_mtime_ns for file in files}

    assert written(project.cache) == written(embeddings) != {}
