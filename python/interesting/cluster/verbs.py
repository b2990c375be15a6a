"""The verbs that run on a cluster."""

from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import Self, TypeVar

import ray

from interesting.answers import Failure, Proof, Reward
from interesting.client import Client
from interesting.cluster.discovery import Discovery, job_of
from interesting.cluster.pool import Job, Pool
from interesting.requests import Goal, Proposal

Request = TypeVar("Request")
Result = TypeVar("Result")

# How many proposals one job rewards. A reward takes milliseconds, and the model reads in batches.
PROPOSALS_PER_JOB = 32


class Cluster:
    """Does the work of `client` on the Ray cluster that `ray.init` has joined.

    Each node needs this package, and the built project at the same path. Each actor takes
    `client.jobs` cores, or else one. There are `actors` of them, or else as many as now fit.
    A call fails once no actor has been alive for `patience` seconds.
    """

    def __init__(self, client: Client, actors: int | None = None, patience: float = 300) -> None:
        cpus = client.jobs or 1
        fitting = sum(node["Resources"].get("CPU", 0) // cpus for node in ray.nodes())
        own = Client(client.project, client.modules, client.executable, cpus)
        self._pool = Pool(own, actors or max(1, int(fitting)), cpus, patience)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Ends the actors."""
        self._pool.close()

    def prove(
        self, goals: Iterable[Goal], *, seconds: int = 30, offline: bool = False
    ) -> list[Proof | Failure]:
        """`Client.prove`, with one job for each goal."""
        return self._map(partial(Client.prove, seconds=seconds, offline=offline), goals, 1)

    def reward(
        self, proposals: Iterable[Proposal], *, test: bool = False, seconds: int = 10
    ) -> list[Reward | Failure]:
        """`Client.reward`, with a few proposals in each job."""
        verb = partial(Client.reward, test=test, seconds=seconds)
        return self._map(verb, proposals, PROPOSALS_PER_JOB)

    def discover(self, runs: Iterable[Discovery]) -> None:
        """Starts or resumes `runs` side by side. Each round is saved as soon as it ends."""
        runs = list(runs)
        if len({Path(run.out).resolve() for run in runs}) < len(runs):
            raise ValueError("each run needs a folder of its own.")
        self._pool.run(map(job_of, runs))

    def _map(
        self,
        verb: Callable[[Client, list[Request]], list[Result]],
        requests: Iterable[Request],
        size: int,
    ) -> list[Result]:
        listed = list(requests)
        starts = range(0, len(listed), size)
        results: dict[int, list[Result]] = {}

        def job(start: int) -> Job:
            part = listed[start : start + size]
            return Job(lambda client: verb(client, part), partial(results.__setitem__, start))

        self._pool.run(map(job, starts))
        return [result for start in starts for result in results[start]]
