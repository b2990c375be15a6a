"""Measures `discover`, and the speed of `reward`."""

import json
import os
import re
import time
from pathlib import Path
from statistics import mean
from typing import Any

from bench.projects import core
from bench.suggest import project_of
from harness.project import CHECKOUT, Project

THEORIES = [CHECKOUT / "bench/theories/Tree.lean", CHECKOUT / "bench/programs/Codec.lean"]
MATHLIB_THEORY = ["Mathlib.Data.Nat.Choose.Basic", "--about=Nat.choose", "--about=Nat.factorial"]
LONG_RUN = ["--rounds=6", "--seconds=45"]
SHORT_RUN = ["--rounds=3", "--promote=3", "--seconds=12"]
SEEDS = 2
RULES = ["interestingness", "length", "random", "all"]


def discover(project: Project, name: str, *options: str) -> Any:
    """The rounds of a new offline run."""
    folder = project.root / "runs" / name
    project.cli("discover", *options, f"--out={folder}", "--overwrite", "--offline", timeout=None)
    return json.loads((folder / "run.json").read_text())["rounds"]


def promoted(rounds: Any, score: str = "interestingness") -> list[float]:
    candidates = [candidate for round in rounds for candidate in round["candidates"]]
    return [c["scores"][score] for c in candidates if c["fate"] == "promoted"]


def shown_mean(values: list[float]) -> str:
    return f"{mean(values):.2f}" if values else "–"


def growth() -> None:
    """Runs six rounds on each theory. `MATHLIB` names a built Mathlib, for one more."""
    print("\n| Theory | Rounds | Promoted | Definitions | Mean I | Rounds 1–3 | 4–6 | Minutes |")
    print("|---|--:|--:|--:|--:|--:|--:|--:|")
    project = project_of("theories", THEORIES).build(*(file.stem for file in THEORIES))
    theories = [(project, [file.stem]) for file in THEORIES]
    if mathlib := os.environ.get("MATHLIB"):
        theories.append((Project.existing(Path(mathlib)), MATHLIB_THEORY))
    for project, subject in theories:
        start = time.perf_counter()
        rounds = discover(project, subject[0], *subject, *LONG_RUN)
        kept = sum(d["kept"] for round in rounds for d in round.get("definitions", []))
        means = [shown_mean(promoted(part)) for part in [rounds, rounds[:3], rounds[3:]]]
        counts = [len(rounds), len(promoted(rounds)), kept]
        cells = [subject[0], *counts, *means, round((time.perf_counter() - start) / 60)]
        print(f"| {' | '.join(map(str, cells))} |", flush=True)


def rules() -> None:
    """Compares the promotion rules on the tree. The theorems of all seeds are pooled."""
    print("\n| Rule | Promoted in a run | Mean V | Mean I | Mean I in rounds 2 and 3 |")
    print("|---|--:|--:|--:|--:|")
    project = project_of("theories", THEORIES).build("Tree")
    for rule in RULES:
        options = ["Tree", *SHORT_RUN, f"--rule={rule}"]
        runs = [discover(project, f"{rule}-{n}", *options, f"--seed={n}") for n in range(SEEDS)]
        rounds, later = ([round for run in runs for round in run[first:]] for first in [0, 1])
        means = map(shown_mean, [promoted(rounds, "proof_lines"), *map(promoted, [rounds, later])])
        print(f"| `{rule}` | {len(promoted(rounds)) / SEEDS:g} | {' | '.join(means)} |", flush=True)


def rewards() -> None:
    """Times `reward`, with one request per premise set, cycling through four laws of lists."""
    project = core()
    export = ["dataset", "Init.Data.List", "--premise-sets", "--train-sets=500"]
    sets = list(map(json.loads, project.cli(*export, "--validation-sets=1").stdout.splitlines()))
    laws = ["l.reverse.take n = (l.drop (l.length - n)).reverse", "(l.erase n).sum ≤ l.sum"]
    laws += ["(l ++ l).count n = 2 * l.count n", "(l.filter (· < n)).length ≤ l.length - l.count n"]
    lines = [
        {
            "statement": f"∀ (l : List Nat) (n : Nat), {laws[n % len(laws)]}",
            "given": premise_set["given"],
        }
        for n, premise_set in enumerate(sets)
    ]
    text = "".join(json.dumps(line) + "\n" for line in lines)
    for options in [[], ["--test"]]:
        result = project.cli("reward", "Init", *options, input=text)
        valid = len(re.findall('"reason":"valid"', result.stdout))
        print(f"\n{' '.join(['reward', *options])}: {result.stderr.strip()}; {valid} were valid.")
