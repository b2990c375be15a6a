"""`ground` on `Init` and `Std`: how well it retrieves, and how soon. The first run embeds them."""

import time

from bench.cli import warm
from bench.measure import in_turn, row
from bench.projects import core

TITLE = "The Euclidean algorithm"
ABSTRACT = "We relate the greatest common divisor of two integers to their least common multiple."


def retrieval() -> None:
    print("\n" + core().cli("evaluate", "Init", "Std", "--docstrings", timeout=None).stdout)


def ground() -> None:
    project = core()

    def ask() -> list[str]:
        """A paper that the cache has not seen."""
        paper = ["--title", f"{TITLE}, part {time.time_ns()}", "--abstract", ABSTRACT]
        return ["ground", "Init", "Std", "--offline", *paper]

    baseline, query = in_turn(
        5, lambda: warm(project, "score", "Init", "Std"), lambda: warm(project, *ask())
    )
    row("`ground Init Std`, warm, for a new paper", query, "a warm `score`", baseline)
