"""Times processes, and words the results."""

import os
import subprocess
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from statistics import median

from harness.project import Project


@dataclass
class Sample:
    seconds: float
    megabytes: float | None = None

    def __str__(self) -> str:
        seconds = self.seconds
        duration = f"{seconds:.2f} s" if seconds >= 1 else f"{seconds * 1000:.0f} ms"
        return duration + ("" if self.megabytes is None else f", {self.megabytes:.0f} MB")


Work = Callable[[], Sample]


def process(
    project: Project, *command: str | Path, processor: bool = False, plain: bool = False
) -> Sample:
    """Wall or processor time, and the peak resident memory of the largest process.

    The command gets the variables that Lake sets, unless it is `plain`.
    """
    environment, start = None if plain else project.environment, time.perf_counter()
    child = subprocess.Popen(command, cwd=project.root, env=environment, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    wall = time.perf_counter() - start
    if status != 0:
        raise AssertionError(f"{command} failed")
    return Sample(usage.ru_utime + usage.ru_stime if processor else wall, usage.ru_maxrss / 1024)


def middle(samples: list[Sample]) -> Sample:
    sizes = [sample.megabytes for sample in samples if sample.megabytes is not None]
    return Sample(median(sample.seconds for sample in samples), median(sizes) if sizes else None)


def in_turn(rounds: int, *works: Work) -> list[Sample]:
    """The median of each, after one round that fills the system's caches."""
    samples = [[work() for work in works] for _ in range(rounds + 1)][1:]
    return [middle(list(column)) for column in zip(*samples, strict=True)]


def row(work: str, measured: Sample, against: str, baseline: Sample) -> None:
    ratio = measured.seconds / baseline.seconds
    print(f"| {work} | {measured} | {against} | {baseline} | {ratio:.3g} |", flush=True)
