"""The projects that the benchmarks run in. They are kept between runs, since one takes minutes."""

import random
import shutil
import sys
from functools import cache

from harness.project import BY_PATH, CHECKOUT, Project

HOME = CHECKOUT / ".tools/bench"
AREAS, MODULES, THEOREMS, CITATIONS = 80, 100, 38, 5


@cache
def core() -> Project:
    """A project on `Init` and `Std`, with the baseline's executable."""
    program = '[[lean_exe]]\nname = "constants"\nroot = "Constants"\n'
    project = Project(HOME / "core", {"A.lean": "import Std\n"}, BY_PATH + program)
    shutil.copy(CHECKOUT / "bench/Constants.lean", project.root)
    return project.build("A", "constants")


def module(area: int, number: int) -> str:
    """Theorems that cite those above them, those of their area, and those of area 0."""
    rng = random.Random(area * MODULES + number)
    below = f"Big.A{area}.M{number - 1}" if number else "Big.A0" if area else "Init.Prelude"
    lines = ["prelude", f"import {below}", f"namespace A{area}"]
    lines += [f"def d{number} (n : Nat) := " + (f"d{rng.randrange(number)} n" if number else "n")]
    for own in range(number * THEOREMS, (number + 1) * THEOREMS):
        lines += [f"theorem t{own} (n : Nat) : Eq (d{number} n) (d{rng.randint(0, number)} n) :="]
        for _ in range(rng.randint(0, 2 * CITATIONS) if own else 0):
            near = f"t{own - int(own ** rng.random())}"
            far = f"A0.t{rng.randrange(MODULES * THEOREMS)}"
            lines += [f"  let _ := {far if area and rng.random() < 0.3 else near}"]
        lines += ["  rfl"]
    return "\n".join(lines) + "\n"


@cache
def large() -> Project:
    """`Big`, a library of Mathlib's size."""

    def importing(names: list[str]) -> str:
        return "prelude\n" + "".join(f"import {name}\n" for name in names)

    files = {"Big.lean": importing([f"Big.A{area}" for area in range(AREAS)])}
    for area in range(AREAS):
        files[f"Big/A{area}.lean"] = importing([f"Big.A{area}.M{MODULES - 1}"])
        files |= {f"Big/A{area}/M{number}.lean": module(area, number) for number in range(MODULES)}
    project = Project(HOME / "large", files)
    print("Building the generated library. The first time takes some minutes.", file=sys.stderr)
    project.run("lake", "build", "Big", timeout=None)
    return project
