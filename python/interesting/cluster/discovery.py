"""Runs of `discover` as chains of jobs. Each job does one round, and the driver keeps the files."""

import json
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from interesting.client import Client
from interesting.cluster.pool import Job
from interesting.files import write_files

# The files of a run. `run.json` must know a `Discovered.lean` before that is written.
RUN_FILES = ("run.json", "Discovered.lean", "discovery.html")


@dataclass(frozen=True)
class Discovery:
    """One run of `discover`, whose folder `out` is on the driver."""

    out: Path
    rounds: int = 6
    options: Sequence[str] = ()  # More options of `discover`, such as `--about=Tree.size`.


def read_run(folder: Path) -> dict[str, bytes]:
    """Those of a run's files that are in `folder`."""
    return {name: (folder / name).read_bytes() for name in RUN_FILES if (folder / name).exists()}


def advance(
    files: dict[str, bytes], rounds: int, options: Sequence[str], client: Client
) -> dict[str, bytes]:
    """Continues the run in `files` until it has `rounds` rounds. This runs on an actor."""
    with tempfile.TemporaryDirectory() as folder:
        write_files(Path(folder), files)
        options = [*options, *client.job_options(), f"--rounds={rounds}", f"--out={folder}"]
        client.run("discover", *options)
        return read_run(Path(folder))


def job_of(run: Discovery, rounds: int = 1) -> Job:
    """The job that takes `run` to `rounds` rounds, and then leads to the next round."""

    def finish(files: dict[str, bytes]) -> list[Job]:
        out.mkdir(parents=True, exist_ok=True)
        write_files(out, files)
        done = json.loads(files["run.json"])["rounds"]
        is_over = len(done) >= run.rounds or len(done) < rounds
        return [] if is_over else [job_of(run, max(rounds + 1, len(done)))]

    out = Path(run.out)
    return Job(partial(advance, read_run(out), rounds, run.options), finish)
