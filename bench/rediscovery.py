"""Measures how many of a library's theorems `suggest` finds again once they are hidden.

Batteries and Mathlib take part if `BENCH_MATHLIB` names a built Lake package that has both.
"""

import random
import re
from dataclasses import dataclass
from typing import Any

from bench.projects import MATHLIB_ROOT, beside_mathlib, mathlib_package
from bench.suggest import compare, count_refuted, share
from harness.project import CHECKOUT, Project

SEED = 14
LIBRARIES = ["Init", "Std", "Batteries", "Mathlib"]

# How many modules of each library are held out. The next ones in the draw are for development.
HELD_OUT, DEVELOPMENT = 3, 4

# How many of a module's theorems must be about its subject.
THEOREMS = range(10, 76)

# Modules that only serve tactics or other modules, and those that the search was once tuned on.
EXCLUDED = re.compile(
    r"Internal|Tactic|Grind|Omega|RBTree|Data\.Tree\.|(List|Array)\.(Count|Erase|Find)$"
    r"|List\.(Nat\.)?TakeDrop|Option\.Lemmas|Nat\.(Gcd|Lcm)$"
)


@dataclass
class Case:
    """A module, and the function whose theory it is the home of."""

    module: str
    function: str
    # Where the function's definition ends, or 0 if it is in another module.
    line: int


def new_project(name: str = "hidden") -> tuple[Project, list[str]]:
    """A project to hide theorems in, and the modules that import all that can be drawn."""
    project = beside_mathlib(name, {"Hidden.lean": "", "More.lean": ""})
    return project, ["Init", "Std"] + [MATHLIB_ROOT] * bool(mathlib_package())


def draw(project: Project, roots: list[str], start: int, count: int) -> list[Case]:
    """For each library, the `count` eligible modules from `start` on, in the order of `SEED`."""
    command = ["lean", "--run", str(CHECKOUT / "bench/Subjects.lean"), *roots]
    rows = [
        line.split() for line in project.run(*command, env=project.environment).stdout.splitlines()
    ]
    eligible = sorted(
        row for row in rows if int(row[2]) in THEOREMS and not EXCLUDED.search(row[0])
    )
    cases = []
    for library in LIBRARIES:
        own = [
            Case(module, function, int(line))
            for module, function, _, line in eligible
            if module.startswith(f"{library}.")
        ]
        random.Random(SEED).shuffle(own)
        cases += own[start : start + count]
    return cases


def ends_in_comment(text: str) -> bool:
    return text.count("/-") > text.count("-/")


def hide(project: Project, case: Case) -> list[str]:
    """Builds `Hidden`, a copy of the module that ends before the first theorem after the function.

    Returns the names of the theorems that were cut off.
    """
    scored = project.json("score", case.module)["theorems"]
    theorems = [theorem for theorem in scored if theorem["module"] == case.module]
    lines = (project.root / theorems[0]["file"]).read_text().splitlines()
    hidden = [theorem for theorem in theorems if theorem["line"] > case.line]
    end = min(theorem["line"] for theorem in hidden) - 1
    while lines[end].strip() or ends_in_comment("\n".join(lines[:end])):
        end -= 1
    project.write("Hidden.lean", "\n".join(lines[:end]) + "\n")
    project.build("Hidden")
    return [theorem["name"] for theorem in hidden]


def rediscover(project: Project, case: Case) -> tuple[Any, Any]:
    """The suggestions about the function, and their matches with the hidden theorems."""
    hidden = hide(project, case)
    answer = project.json("suggest", "Hidden", f"--about={case.function}", "--top=50")
    return answer, compare(project, case.module, answer, theorems=hidden)


def measure(start: int, count: int) -> None:
    print("\n| Module | Function | Exact | Covered | Refuted |\n|---|---|--:|--:|--:|")
    all_matches = []
    project, roots = new_project()
    for case in draw(project, roots, start, count):
        answer, matches = rediscover(project, case)
        all_matches += matches
        shares = f"{share(matches, exact=True)} | {share(matches)}"
        refuted = count_refuted(project, "Hidden", answer)
        print(f"| `{case.module}` | `{case.function}` | {shares} | {refuted} |", flush=True)
    print(f"| All | | {share(all_matches, exact=True)} | {share(all_matches)} | |")


def rediscovery() -> None:
    measure(0, HELD_OUT)


def tuning() -> None:
    measure(HELD_OUT, DEVELOPMENT)
