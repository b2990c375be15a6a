"""Measures `prove` beside Lean's `try?`.

A set of problems is `NAME.lean`, with definitions, and `NAME.jsonl`, with an `id` and a `statement`
on each line. The sets are in the folder that `PROBLEMS` names, or else in `bench/programs`.
"""

import json
import os
import re
import subprocess
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from statistics import median

from bench.projects import HOME
from harness.project import CHECKOUT, Project

SECONDS = 30

# `try?` is timed inside Lean, so that its figure leaves out Lean's start, as ours does.
TIMED = """
open Lean Elab Command in
elab "timed " goal:command : command => do
  let start ← IO.monoMsNow
  elabCommand goal
  IO.println s!"milliseconds: {(← IO.monoMsNow) - start}"
set_option Elab.async false
"""


@dataclass
class Outcome:
    status: str
    seconds: float


def ours(project: Project, module: str, problems: list[dict[str, str]]) -> Iterator[Outcome]:
    """Sends the problems to one `prove`, each after the answer to the one before."""
    command = ["prove", module, "--offline", f"--seconds={SECONDS}", "--jobs=1"]
    with project.start(command) as process:
        assert process.stdin
        assert process.stdout
        for problem in [{"statement": "True"}, *problems]:
            start = time.perf_counter()
            process.stdin.write(json.dumps(problem).encode() + b"\n")
            process.stdin.flush()
            line = process.stdout.readline()
            if "id" in problem:
                with (project.root / f"{module}.answers.jsonl").open("ab") as answers:
                    answers.write(line)
                yield Outcome(json.loads(line)["status"], time.perf_counter() - start)
        process.communicate()


def definitions(source: str, name: str) -> str:
    """The namespace `name` in `source`, or else all of it. `try?` unfolds only its own file's."""
    name = re.escape(name)
    own = re.search(rf"^namespace {name}\n.*?^end {name}$", source, re.DOTALL | re.MULTILINE)
    return own[0] if own else source


def baseline(project: Project, source: str, problem: dict[str, str]) -> Outcome:
    text = f"import Lean\n{definitions(source, problem['id'])}\n{TIMED}\n"
    text += f"timed example : {problem['statement']} := by\n  intros\n  try?\n"
    try:
        result = project.run("lean", "--stdin", input=text, status=None, timeout=SECONDS)
    except subprocess.TimeoutExpired:
        return Outcome("unproved", SECONDS)
    taken = re.search(r"milliseconds: (\d+)", result.stdout)
    # `try?` may suggest `impossible`, which leaves a `sorry`.
    is_proved = result.returncode == 0 and "impossible" not in result.stdout
    return Outcome(
        "proved" if is_proved else "unproved", int(taken[1]) / 1000 if taken else SECONDS
    )


def measure(batch: Path) -> None:
    module, source = batch.stem, batch.with_suffix(".lean").read_text()
    problems = [json.loads(line) for line in batch.read_text().splitlines()]
    project = Project(HOME / f"prove-{module}", {f"{module}.lean": source}, requires="").build()
    (project.root / f"{module}.answers.jsonl").unlink(missing_ok=True)
    outcomes = list(ours(project, module, problems))
    others = [
        Outcome("false", 0) if own.status == "false" else baseline(project, source, problem)
        for problem, own in zip(problems, outcomes, strict=True)
    ]
    times = [own.seconds for own in outcomes if own.status == "proved"]
    both = [
        (own.seconds, other.seconds)
        for own, other in zip(outcomes, others, strict=True)
        if own.status == other.status == "proved"
    ]
    cells = [
        f"{module}, {len(problems)}",
        len(times),
        sum(own.status == "false" for own in outcomes),
        f"{median(times):.2f} s" if times else "",
        sum(other.status == "proved" for other in others),
        f"{sum(own for own, _ in both) / sum(other for _, other in both):.2f}" if both else "",
    ]
    print(f"| {' | '.join(map(str, cells))} |", flush=True)


def prove() -> None:
    """Counts what is proved and refuted. The answers are kept in each set's project."""
    print(
        "\n| Problems | Proved | Refuted | Median time | `try?` | Time ratio, on what both prove |"
    )
    print("|---|--:|--:|--:|--:|--:|")
    for batch in sorted(
        Path(os.environ.get("PROBLEMS", CHECKOUT / "bench/programs")).glob("*.jsonl")
    ):
        measure(batch)
