"""Rates significance against the marks that a library's authors gave to their main results.

`BENCH_GRAPH` names a file like that of `score --format json`, with imports first. Each theorem has
`name`, `module`, `own_lines`, `statement_length` and `premises`, and the marks `main` (a "Main
results" section names it) and `named` (its docstring has bold text).
"""

import json
import os
import subprocess
import zlib
from bisect import bisect_left, bisect_right
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import Any

from harness.project import CHECKOUT

# The fewest theorems of a module whose first place is counted.
MODULE_SIZE = 10


def is_held_out(module: str) -> bool:
    """Whether the module's folder, at most two below the root, is in the half never tuned on."""
    parts = module.split(".")
    folder = ".".join(parts[1 : 3 if len(parts) > 3 else 2])
    return zlib.crc32(folder.encode()) % 2 == 1


def auc(theorems: list[Any], mark: str) -> float:
    others = sorted(t["significance"] for t in theorems if not t[mark])
    marked = [t["significance"] for t in theorems if t[mark]]
    above = sum(bisect_left(others, value) + bisect_right(others, value) for value in marked)
    return above / 2 / len(marked) / len(others)


def rate(label: str, theorems: list[Any]) -> None:
    key = itemgetter("significance")
    top = sum(t["main"] or t["named"] for t in sorted(theorems, key=key)[-100:])
    modules = [list(group) for _, group in groupby(theorems, itemgetter("module"))]
    firsts = [
        max(own, key=key)["main"]
        for own in modules
        if len(own) >= MODULE_SIZE and any(theorem["main"] for theorem in own)
    ]
    aucs = f"{auc(theorems, 'named'):.3f} | {auc(theorems, 'main'):.3f}"
    print(f"| {label} | {aucs} | {top} | {sum(firsts) / len(firsts):.0%} of {len(firsts)} |")


def significance() -> None:
    if not (path := os.environ.get("BENCH_GRAPH")):
        print("\nSignificance is not rated: BENCH_GRAPH names no graph.")
        return
    graph = Path(path).read_text()
    command = ["cargo", "bench", "--locked", "--target-dir=.lake/cargo", "--bench=significance"]
    values = subprocess.check_output(command, cwd=CHECKOUT, input=graph, text=True).split()
    theorems = json.loads(graph)["theorems"]
    for theorem, value in zip(theorems, values, strict=True):
        theorem["significance"] = float(value)
    print("\n| Folders | AUC, bold | AUC, main | Marked, top 100 | A module's first is main |")
    print("|---|--:|--:|--:|--:|")
    rate("Held out", [t for t in theorems if is_held_out(t["module"])])
    rate("Tuned on", [t for t in theorems if not is_held_out(t["module"])])
    rate("All", theorems)
