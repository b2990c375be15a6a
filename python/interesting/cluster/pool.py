"""A pool of Ray actors that each hold one client, and that loses no job when an actor dies."""

import logging
import time
from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

import ray
from ray.exceptions import ObjectLostError, RayActorError, RayTaskError

from interesting.client import Client
from interesting.program import InterestingError

# How many actors one job may lose, before the job is taken for the cause.
MAX_LOSSES = 3

logger = logging.getLogger(__name__)


@dataclass
class Job:
    """Work for an actor's client. `finish` gets its result on the driver, and returns more jobs."""

    work: Callable[[Client], Any]
    finish: Callable[[Any], Iterable["Job"] | None]
    losses: int = 0


class Actor:
    """Keeps one client, and so its warm processes, on a node."""

    def __init__(self, client: Client) -> None:
        self.client = client

    def run(self, work: Callable[[Client], Any]) -> Any:
        return work(self.client)


class Pool:
    """`size` actors with `cpus` cores each. It waits `patience` seconds for one to start."""

    def __init__(self, client: Client, size: int, cpus: int, patience: float) -> None:
        self._client, self._cpus, self._patience = client, cpus, patience
        self._idle: list[Any] = []
        # The actor behind each pending result, and its job. An actor that is starting has none.
        self._busy: dict[Any, tuple[Any, Job | None]] = {}
        for _ in range(size):
            self._add_actor()

    def _add_actor(self) -> None:
        # An actor gets work only once it runs, since its node may never come.
        remote: Any = ray.remote(Actor)
        actor = remote.options(num_cpus=self._cpus, scheduling_strategy="SPREAD").remote(
            self._client
        )
        self._busy[actor.run.remote(lambda _: None)] = actor, None

    def run(self, jobs: Iterable[Job]) -> None:
        """Does `jobs`, and those that they lead to."""
        try:
            self._drain(deque(jobs))
        finally:
            # After an error, the results that are still to come belong to nobody.
            self._busy = {result: (actor, None) for result, (actor, _) in self._busy.items()}

    def _drain(self, waiting: deque[Job]) -> None:
        last_alive = time.monotonic()
        while waiting or self._is_working():
            while waiting and self._idle:
                actor, job = self._idle.pop(), waiting.popleft()
                self._busy[actor.run.remote(job.work)] = actor, job
            for result in ray.wait(list(self._busy), timeout=1)[0]:
                waiting.extendleft(self._collect(result))
            if self._idle or self._is_working():
                last_alive = time.monotonic()
            elif time.monotonic() - last_alive > self._patience:
                raise InterestingError(
                    f"no actor with {self._cpus} free cores has started in {self._patience:g} s."
                )

    def _is_working(self) -> bool:
        return any(job for _, job in self._busy.values())

    def _collect(self, result: Any) -> Iterable[Job]:
        """Takes in a finished call, and returns the jobs that are to be done because of it."""
        actor, job = self._busy.pop(result)
        try:
            value = ray.get(result)
        except RayTaskError as error:
            self._idle.append(actor)
            if job:
                raise error.cause from None
            return []
        except (RayActorError, ObjectLostError) as error:
            ray.kill(actor)
            self._add_actor()
            if job is None:
                return []
            job.losses += 1
            if job.losses > MAX_LOSSES:
                raise InterestingError(f"one job has lost {job.losses} actors: {error}") from error
            logger.warning("An actor was lost, and its job runs again.")
            return [job]
        self._idle.append(actor)
        return (job.finish(value) or []) if job else []

    def close(self) -> None:
        """Ends the actors, and with them their processes."""
        for actor in self._idle + [actor for actor, _ in self._busy.values()]:
            ray.kill(actor)
        self._idle, self._busy = [], {}
