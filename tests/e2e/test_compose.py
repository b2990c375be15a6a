"""The trainer of `ground`'s networks. The embedder counts words, and the decoder is tiny."""

import json
import shutil
import sys

import pytest
import torch
from tokenizers import ByteLevelBPETokenizer
from transformers import LlamaConfig, LlamaForCausalLM, PreTrainedTokenizerFast

from harness.literature import Literature
from harness.project import CHECKOUT, PROGRAM
from interesting.compose import store
from interesting.compose.data import Pairs
from interesting.compose.encoder import Encoder
from interesting.compose.graphs import batch_of

MODULES = ["Init.Data.Nat", "Init.Data.List.Sort", "Init.Data.List.Erase", "Init.Data.List.Zip"]
TITLE = ["--title", "The greatest common divisor divides the least common multiple"]


def save_tiny_language_model(folder):
    bytes_only = ByteLevelBPETokenizer()
    bytes_only.train_from_iterator([], special_tokens=["<end>"], show_progress=False)
    tokenizer = PreTrainedTokenizerFast(tokenizer_object=bytes_only._tokenizer, eos_token="<end>")
    sizes = {"hidden_size": 32, "intermediate_size": 32, "num_attention_heads": 2}
    config = LlamaConfig(
        vocab_size=len(tokenizer), num_hidden_layers=2, initializer_range=0.2, **sizes
    )
    torch.manual_seed(0)
    LlamaForCausalLM(config).save_pretrained(folder)
    tokenizer.save_pretrained(folder)


@pytest.fixture(scope="module")
def project(make_once):
    project = make_once({"A.lean": ""}, requires="")
    with Literature({}) as literature:
        python = {"PYTHONPATH": str(CHECKOUT / "python"), "INTERESTING_PYTHON": sys.executable}
        project.environment.update(literature.environment | python | {"OMP_NUM_THREADS": "1"})
        yield project


def train(project, *args, status=0):
    command = [sys.executable, "-m", "interesting.compose", "--program", PROGRAM, *args]
    return project.run(*command, env=project.environment, status=status)


@pytest.fixture(scope="module")
def trained(project):
    save_tiny_language_model(project.root / "tiny")
    train(project, *MODULES, "--all-modules", "--out=mine", "--decoder=tiny", "--steps=150")
    return project.root / "mine"


@pytest.fixture(scope="module")
def pairs(project):
    (folder := project.root / "pairs").mkdir()
    project.cli("pairs", *MODULES, "--all-modules", "--out", str(folder))
    return Pairs(folder)


def test_training_moves_the_targets_up_and_both_graphs_count(trained, pairs):
    encoder, graphs = (
        store.load_encoder(trained),
        batch_of([one.graphs for one in pairs.retrievals]),
    )
    formula, scores = graphs.features[..., 0], encoder(graphs).scores

    def firsts(scores):
        best = scores.masked_fill(graphs.theorems.abs().sum(2) == 0, -torch.inf).argmax(1)
        return sum(int(at) in one.targets for at, one in zip(best, pairs.retrievals, strict=True))

    assert firsts(scores) > firsts(formula)
    assert torch.equal(Encoder(pairs.dimension, graphs.features.shape[2])(graphs).scores, formula)
    for changed in [{"premises": 0 * graphs.premises}, {"papers": graphs.papers.roll(1, 0)}]:
        assert not torch.allclose(encoder(graphs._replace(**changed)).scores, scores)


def test_the_core_ranks_as_pytorch_does(project, trained, pairs):
    exported = store.Exported(store.load_encoder(trained))
    examples = [one for one in pairs.retrievals if one.kind == "docstring"]
    ranked = [exported(*batch_of([one.graphs])).argmax() for one in examples]
    firsts = sum(int(best) in one.targets for best, one in zip(ranked, examples, strict=True))
    result = project.json("evaluate", *MODULES, "--docstrings", "--encoder=mine")
    methods = {method["name"]: method for method in result["methods"]}
    assert methods["as shipped"]["tuning_h10"] >= methods["the formula"]["tuning_h10"]
    assert firsts / len(examples) == pytest.approx(methods["as shipped"]["h1"], abs=0.2)
    answer = project.json("ground", *MODULES, *TITLE, "--encoder=mine")
    assert answer["ranking"] == "encoder"
    assert answer["theorems"] != project.json("ground", *MODULES, *TITLE)["theorems"]


def test_the_decoder_depends_on_the_graphs_and_its_claims_are_checked(project, trained):
    dependence = json.loads((trained / "encoder.json").read_text())["dependence"]
    assert dependence["own_graphs"] != dependence["other_graphs"]
    args = ["ground", *MODULES, "--decoder=mine", "--claims=2", "--seconds=1"]
    claims = project.json(*args, *TITLE)["claims"]
    assert claims
    assert {claim["status"] for claim in claims} <= {"informal", "malformed", "refused"}
    other = project.json(*args, "--title", "Merge sort is stable")["claims"]
    assert [claim["claim"] for claim in other] != [claim["claim"] for claim in claims]
    failed = project.cli(*args, *TITLE, env={"INTERESTING_PYTHON": "/none/python"}, status=1)
    assert "/none/python" in failed.stderr
    assert "Nat.gcd" in failed.stdout


def test_a_bad_folder_is_named_and_none_is_replaced(project, trained, tmp_path):
    assert "--force" in train(project, "--out=mine", status=1).stderr
    ground = ["ground", *MODULES, *TITLE, "--encoder"]
    assert "encoder.json: No such file" in project.error(*ground, str(tmp_path))
    assert "trained on the embedder all-MiniLM" in project.error(*ground, str(CHECKOUT / "models"))
    (shutil.copytree(trained, tmp_path / "copy") / "encoder.onnx").write_bytes(b"x")
    assert "encoder.onnx is damaged" in project.error(*ground, str(tmp_path / "copy"))


def test_a_paper_is_paired_with_the_modules_that_cite_it(make, project):
    text = "/-! Sums commute, as [Peano, *Arithmetices principia*][peano] has shown. -/\n"
    own = make({"A.lean": f"{text}theorem t (n : Nat) : n + 0 = n := rfl\n"}, requires="").build()
    own.write("p.bib", "@book{peano, title={The principles of arithmetic}}\n@book{x, title={Cake}}")
    embedder = {k: v for k, v in project.environment.items() if k.startswith("INTERESTING_")}
    own.cli("pairs", "--all-modules", "--papers=p.bib", "--out=.", env=embedder)
    papers = [len(one.graphs.papers) for one in Pairs(own.root).retrievals]
    assert papers == [2, 1]
