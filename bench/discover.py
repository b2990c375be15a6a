"""Measures `discover` and the speed of `reward`."""

import json
import re
import time
from statistics import mean, stdev
from typing import Any

from bench.projects import core
from bench.suggest import FRESH, project_of

STD_MODULES = ["Std.Tactic.BVDecide.LRAT.Internal.Assignment"]
SHORT_RUN = ["--rounds=3", "--candidates=100", "--seconds=12"]
SEEDS = 3
RULES = ["interestingness", "length", "random", "all"]


def mean_and_deviation(values: list[float]) -> str:
    return f"{mean(values):.2f} ± {stdev(values):.2f}"


def run_statistics(run: Any) -> list[float]:
    """The mean I, mean V and count of the promoted theorems, and the mean I of all proved ones."""
    proved = [c for round in run["rounds"] for c in round["candidates"] if "scores" in c]
    promoted = [c["scores"] for c in proved if c["fate"] == "promoted"]
    means = [mean(s[key] for s in promoted) for key in ["interestingness", "proof_lines"]]
    return [*means, len(promoted), mean(c["scores"]["interestingness"] for c in proved)]


def rules() -> None:
    """Compares the promotion rules on one module of `Std`, over several seeds."""
    print("\n| Rule | I of the promoted | Their V | Their number | I of all proved |")
    print("|---|--:|--:|--:|--:|")
    project = core()
    for rule in RULES:
        runs = []
        for seed in range(SEEDS):
            folder = project.root / f"runs/{rule}-{seed}"
            options = [f"--rule={rule}", f"--seed={seed}", f"--out={folder}", "--overwrite"]
            project.cli("discover", *STD_MODULES, *SHORT_RUN, *options, "--offline")
            runs.append(run_statistics(json.loads((folder / "run.json").read_text())))
        cells = [mean_and_deviation(list(column)) for column in zip(*runs, strict=True)]
        print(f"| `{rule}` | {' | '.join(cells)} |", flush=True)


def growth() -> None:
    """Runs three rounds on four list functions, and counts the theorems that build on others."""
    project, start = project_of("fresh", FRESH).build("Lists"), time.perf_counter()
    options = ["--rounds=3", "--out=grown", "--overwrite", "--offline"]
    theorems = project.json("discover", "Lists", *options, timeout=None)["theorems"]
    rounds = {theorem["name"]: theorem["round"] for theorem in theorems}
    citing = sum(any(rounds.get(c, t["round"]) < t["round"] for c in t["cites"]) for t in theorems)
    seconds = time.perf_counter() - start
    print(f"\n{len(theorems)} theorems in {seconds:.0f} s; {citing} cite an earlier round.")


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
    result = project.cli("reward", "Init", input="".join(json.dumps(line) + "\n" for line in lines))
    valid = len(re.findall('"reason":"valid"', result.stdout))
    print(f"\n{result.stderr.strip()}; {valid} were valid.")
