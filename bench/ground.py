"""The accuracy and speed of `ground` on `Init` and `Std`. The first run has to embed them."""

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

    def new_query() -> list[str]:
        """The arguments of a query whose title is new, so that its embedding is not cached."""
        paper = ["--title", f"{TITLE}, part {time.time_ns()}", "--abstract", ABSTRACT]
        return ["ground", "Init", "Std", "--offline", *paper]

    baseline, query = in_turn(
        5, lambda: warm(project, "score", "Init", "Std"), lambda: warm(project, *new_query())
    )
    row("`ground Init Std`, warm, for a new paper", query, "a warm `score`", baseline)
