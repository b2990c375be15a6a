"""The four promotion rules on a part of `Std`, a run on fresh definitions, and the rewards' speed."""

import json
import re
import time
from statistics import mean, stdev
from typing import Any

from bench.projects import core
from bench.suggest import fresh_project

PART = ["Std.Tactic.BVDecide.LRAT.Internal.Assignment"]
SMALL = ["--rounds=3", "--candidates=100", "--seconds=12"]
SEEDS = 3
RULES = ["interestingness", "length", "random", "all"]


def spread(values: list[float]) -> str:
    return f"{mean(values):.2f} ± {stdev(values):.2f}"


def measures(run: Any) -> list[float]:
    """The mean I and V of the promoted theorems, their number, and the mean I of all proved."""
    proved = [c for round in run["rounds"] for c in round["candidates"] if "scores" in c]
    promoted = [c["scores"] for c in proved if c["fate"] == "promoted"]
    means = [mean(s[key] for s in promoted) for key in ["interestingness", "proof_lines"]]
    return [*means, len(promoted), mean(c["scores"]["interestingness"] for c in proved)]


def rules() -> None:
    print("\n| Rule | I of the promoted | Their V | Their number | I of all proved |")
    print("|---|--:|--:|--:|--:|")
    user = core()
    for rule in RULES:
        runs = []
        for seed in range(SEEDS):
            folder = user.root / f"runs/{rule}-{seed}"
            options = [f"--rule={rule}", f"--seed={seed}", f"--out={folder}", "--overwrite"]
            user.cli("discover", *PART, *SMALL, *options, "--offline")
            runs.append(measures(json.loads((folder / "run.json").read_text())))
        cells = [spread(list(column)) for column in zip(*runs, strict=True)]
        print(f"| `{rule}` | {' | '.join(cells)} |", flush=True)


def growth() -> None:
    user, start = fresh_project().build("Lists"), time.perf_counter()
    options = ["--rounds=3", "--out=grown", "--overwrite", "--offline"]
    theorems = user.json("discover", "Lists", *options, timeout=None)["theorems"]
    rounds = {theorem["name"]: theorem["round"] for theorem in theorems}
    citing = sum(any(rounds.get(c, t["round"]) < t["round"] for c in t["cites"]) for t in theorems)
    seconds = time.perf_counter() - start
    print(f"\n{len(theorems)} theorems in {seconds:.0f} s; {citing} cite an earlier round.")


def rewards() -> None:
    """Four laws of lists in turn, each given one of the exported premise sets."""
    user = core()
    export = ["dataset", "Init.Data.List", "--premise-sets", "--train-sets=500"]
    sets = list(map(json.loads, user.cli(*export, "--validation-sets=1").stdout.splitlines()))
    laws = ["l.reverse.take n = (l.drop (l.length - n)).reverse", "(l.erase n).sum ≤ l.sum"]
    laws += ["(l ++ l).count n = 2 * l.count n", "(l.filter (· < n)).length ≤ l.length - l.count n"]
    lines = [
        {"statement": f"∀ (l : List Nat) (n : Nat), {laws[n % len(laws)]}", "given": one["given"]}
        for n, one in enumerate(sets)
    ]
    result = user.cli("reward", "Init", input="".join(json.dumps(line) + "\n" for line in lines))
    valid = len(re.findall('"reason":"valid"', result.stdout))
    print(f"\n{result.stderr.strip()}; {valid} were valid.")
