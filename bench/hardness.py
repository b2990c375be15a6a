"""Prints the figures of `docs/hardness.md`, from clones of two collections of conjectures.

python -m bench.hardness HYPOTHESIX FORMAL_CONJECTURES [OPTION of `hardness`...]
"""

import csv
import json
import re
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import correlation
from typing import Any

from harness.project import CHECKOUT, PROGRAM

FIXTURES = CHECKOUT / "tests/fixtures/hardness"
SOLVED = re.compile(r"/--((?:(?!-/).)*)-/\s*@\[category research solved, AMS ([\d ]+)[\],]", re.S)


def score(*files: str | Path, rows: Sequence[Any] = ()) -> Any:
    """The JSON of `hardness` for `files`. The file `-` stands for `rows`."""
    command = [PROGRAM, "hardness", *files, *sys.argv[3:], "--format", "json"]
    return json.loads(subprocess.check_output(command, input=json.dumps(rows).encode()))


def solved(clone: Path) -> Iterator[dict[str, str]]:
    """The first solved problem of each file, labelled by its AMS subject (11 is number theory)."""
    for path in sorted(clone.glob("FormalConjectures/**/*.lean")):
        if found := SOLVED.search(path.read_text()):
            if "11" not in found[2].split():
                yield {"id": "solved, no number theory", "statement": found[1]}
            elif re.search(r"\bprimes?\b", found[1], re.I):
                yield {"id": "solved, primes", "statement": found[1]}


def spearman(*columns: Sequence[float]) -> float:
    x, y = ([sum((other < v) + (other == v) / 2 for other in c) for v in c] for c in columns)
    return correlation(x, y)


def main(hypothesix: Path, formal: Path) -> None:
    files = [next(hypothesix.rglob(f"{name}.json")) for name in ["inequalities", "primetuples"]]
    result = score(*files)
    generated = result["conjectures"]
    published = list(csv.DictReader((FIXTURES / "estimates.csv").read_text().splitlines()))
    for key in ["d2", "upsilon"]:
        rho = spearman([one[key] for one in generated], [float(row[key]) for row in published])
        print(f"Spearman of {key} against the paper's {len(published)}: {rho:.2f}")
    print(f"{result['embedder']}: {result['guard']}")

    others = score(FIXTURES / "domain.jsonl", "-", rows=list(solved(formal)))["conjectures"]
    tally = Counter((one["id"].rstrip(" 0123456789"), one["domain"]) for one in others)
    tally.update(("HypothesiX", one["domain"]) for one in generated)
    print("| Texts | `in` | `doubtful` | `out` |\n|---|--:|--:|--:|")
    for label in dict.fromkeys(label for label, _ in tally):
        print(f"| {label} |", *(f"{tally[label, d]} |" for d in ["in", "doubtful", "out"]))


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    main(Path(sys.argv[1]), Path(sys.argv[2]))
