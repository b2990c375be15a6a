"""Measures what Ray adds to a job."""

import time
from collections.abc import Callable
from statistics import median

from bench.projects import core
from harness.cluster import local_cluster
from harness.project import PROGRAM
from interesting import Client, Goal
from interesting.cluster import Cluster

JOBS = 200
REPEATS = 3

# Checking this proof takes next to no time, so the overhead shows.
GOALS = [Goal(f"{n} = {n}", proof="rfl") for n in range(JOBS)]


def milliseconds_per_job(prove: Callable[[list[Goal]], object]) -> float:
    """The median over some runs, after one that starts the processes."""
    times = []
    for _ in range(1 + REPEATS):
        start = time.perf_counter()
        prove(GOALS)
        times.append(1000 * (time.perf_counter() - start) / JOBS)
    return median(times[1:])


def cluster() -> None:
    """Times small jobs in one warm process, and in one actor on another node."""
    with Client(core().root, ["Init"], PROGRAM, jobs=1) as client:
        alone = milliseconds_per_job(lambda goals: [client.prove([goal]) for goal in goals])
    with local_cluster(1), Cluster(client) as actors:
        spread = milliseconds_per_job(actors.prove)
    print(f"\nA job takes {alone:.1f} ms alone, and {spread:.1f} ms on Ray: {spread / alone:.2f}×.")
