"""Has this checkout's program write a file of each stored format: see README.md."""

import json
import shutil
import sys
import tempfile
from pathlib import Path

from harness import chat
from harness.chat import Endpoint, Raw
from harness.project import CHECKOUT, PROGRAM, Project
from tests.released import sample


def store_run(project, folder):
    """A run whose first round has ended, and whose second was cut short by a refused key."""
    command = [*sample.DISCOVER, "--out=run", "--seconds=29"]
    project.cli(*command, "--rounds=1")

    def reply(kind, _):
        return chat.proposed(sample.HARD) if kind == "propose" else Raw(401)

    with Endpoint(reply) as endpoint:
        options = ["--rounds=2", "--llm=propose,prove", "--llm-candidates=1"]
        project.cli(*command, *options, status=1, env=endpoint.environment)
    folder.mkdir()
    for name in ["run.json", "Discovered.lean"]:
        shutil.copy(project.root / "run" / name, folder)


def store_embeddings(project, folder, env):
    """The embeddings of `Stacks`, and the scores that `ground` gave with them."""
    answer = project.json(*sample.GROUND, env=env)
    folder.mkdir(parents=True)
    for lasting in project.cache.glob("lasting-*"):
        shutil.move(lasting, folder)
    write_json(folder / "scores.json", {row["name"]: row["score"] for row in answer["theorems"]})


def store_model(project, folder):
    """A model that is trained for one epoch, and what it predicted."""
    trainer = [sys.executable, CHECKOUT / "training", "--program", PROGRAM]
    project.run(*trainer, *sample.TRAIN, "--from-scratch", "--out", folder / "model")
    answer = project.json(*sample.PREDICT, f"--model={folder / 'model'}")
    numbers = {key: answer[key] for key in ["low", "proof_lines", "high"]}
    write_json(folder / "model-prediction.json", numbers)


def write_json(path, value):
    path.write_text(json.dumps(value, indent=1) + "\n")


def main(version):
    folder = sample.HERE.resolve() / version / "stored"
    folder.mkdir(parents=True)
    shutil.copy(CHECKOUT / "include/interesting.h", folder.parent)
    with tempfile.TemporaryDirectory() as temporary:
        project = sample.build(lambda files: Project(Path(temporary, "user"), files))
        project.cli(*sample.DATASET, f"--out={folder / 'dataset.jsonl'}")
        project.cli(*sample.PREMISE_SETS, f"--out={folder / 'premise-sets.jsonl'}")
        review = project.cli("review", "--base=main", "--format=json").stdout
        (folder / "review.json").write_text(review)
        store_run(project, folder / "run")
        with sample.FixedEmbedder() as embedder:
            store_embeddings(project, folder / "embeddings/endpoint", embedder.environment)
        store_embeddings(project, folder / "embeddings/minilm", sample.MINILM | sample.ONNX_RUNTIME)
        store_model(project, folder)


if __name__ == "__main__":
    main(*sys.argv[1:])
