"""Times builds of this checkout's last commit against those of the last release."""

import resource
import shutil
import subprocess
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from bench.measure import Sample, row
from bench.projects import HOME
from harness.project import CHECKOUT, Project

RELEASE = "1c640f0"
USE = "import Interesting\n#interesting Nat.gcd_mul_lcm\n"


@dataclass
class Step:
    """One build, in wall time and in processor time."""

    name: str
    wall: Sample
    processor: Sample


def timed(name: str, project: Project, target: str) -> Step:
    def processor_seconds() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    start, used = time.perf_counter(), processor_seconds()
    project.run("lake", "build", target, timeout=None)
    return Step(name, Sample(time.perf_counter() - start), Sample(processor_seconds() - used))


def steps(commit: str, folder: Path) -> Iterator[Step]:
    """Requires the package at `commit` from a new project in `folder`, and builds it in steps."""
    shutil.rmtree(folder, ignore_errors=True)
    package = folder / "package"
    subprocess.run(["git", "clone", "--quiet", CHECKOUT, package], check=True)
    subprocess.run(["git", "checkout", "--quiet", "--detach", commit], cwd=package, check=True)
    subprocess.run(["cargo", "fetch", "--quiet", "--locked"], cwd=package, check=True)
    requires = '[[require]]\nname = "interesting"\npath = "../package"\n'
    project = Project(folder / "user", {"Use.lean": USE}, requires)

    yield timed("a first build, up to `#interesting`", project, "Use")
    yield timed("the program, after that", project, "interesting/interesting")
    # A comment changes no compiled Lean code, so what is left is the cost of the Rust side.
    with next(package.glob("lean/**/Prove/**/Induction.lean")).open("a") as source:
        source.write("-- An edit.\n")
    yield timed("the program, after an edit to the prover", project, "interesting/interesting")


def builds() -> None:
    """Times a user's first build, and a rebuild after an edit to the Lean search."""
    released = list(steps(RELEASE, HOME / "released"))
    for ours, theirs in zip(steps("HEAD", HOME / "current"), released, strict=True):
        row(ours.name, ours.wall, RELEASE, theirs.wall)
        row("the same, in processor time", ours.processor, RELEASE, theirs.processor)
