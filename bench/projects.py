"""The projects that the benchmarks run in. They are kept between runs, as building is slow."""

import json
import os
import random
import re
import shutil
import sys
from functools import cache
from pathlib import Path

from harness.project import BY_PATH, CHECKOUT, Project

HOME = CHECKOUT / ".tools/bench"

# The module of Mathlib that the benchmarks import.
MATHLIB_ROOT = "Mathlib.NumberTheory.FLT.Four"

# The shape of the generated library.
AREAS = 80
MODULES_PER_AREA = 100
THEOREMS_PER_MODULE = 38
MEAN_CITATIONS = 5


@cache
def core() -> Project:
    """A project that imports `Std`, with the baseline program `constants` built."""
    program = '[[lean_exe]]\nname = "constants"\nroot = "Constants"\n'
    project = Project(HOME / "core", {"A.lean": "import Std\n"}, BY_PATH + program)
    shutil.copy(CHECKOUT / "bench/Constants.lean", project.root)
    return project.build("A", "constants")


def mathlib_package() -> str | None:
    """A built Lake package with Mathlib and Batteries, if `BENCH_MATHLIB` names one."""
    return os.environ.get("BENCH_MATHLIB")


def beside_mathlib(name: str, files: dict[str, str]) -> Project:
    """A project with `files` that requires this package, and any `mathlib_package`."""
    requires = BY_PATH
    if package := mathlib_package():
        lakefile = (Path(package) / "lakefile.toml").read_text()
        # The package's first name is its own, and its first options are Mathlib's.
        name_line, options = (
            re.findall(rf"(?m)^{key} = .*", lakefile)[0] for key in ["name", "leanOptions"]
        )
        requires = f"{options}\n{requires}[[require]]\n{name_line}\npath = {json.dumps(package)}\n"
    return Project(HOME / name, files, requires).build("Interesting")


def module(area: int, number: int) -> str:
    """The source of a generated module. It cites earlier theorems of its area, and of area 0."""
    rng = random.Random(area * MODULES_PER_AREA + number)
    imported = f"Big.A{area}.M{number - 1}" if number else "Big.A0" if area else "Init.Prelude"
    lines = ["prelude", f"import {imported}", f"namespace A{area}"]
    lines += [f"def d{number} (n : Nat) := " + (f"d{rng.randrange(number)} n" if number else "n")]
    for index in range(number * THEOREMS_PER_MODULE, (number + 1) * THEOREMS_PER_MODULE):
        lines += [f"theorem t{index} (n : Nat) : Eq (d{number} n) (d{rng.randint(0, number)} n) :="]
        for _ in range(rng.randint(0, 2 * MEAN_CITATIONS) if index else 0):
            near = f"t{index - int(index ** rng.random())}"
            far = f"A0.t{rng.randrange(MODULES_PER_AREA * THEOREMS_PER_MODULE)}"
            lines += [f"  let _ := {far if area and rng.random() < 0.3 else near}"]
        lines += ["  rfl"]
    return "\n".join(lines) + "\n"


@cache
def large() -> Project:
    """A project with `Big`, a generated library of Mathlib's size."""

    def importing(names: list[str]) -> str:
        return "prelude\n" + "".join(f"import {name}\n" for name in names)

    files = {"Big.lean": importing([f"Big.A{area}" for area in range(AREAS)])}
    for area in range(AREAS):
        files[f"Big/A{area}.lean"] = importing([f"Big.A{area}.M{MODULES_PER_AREA - 1}"])
        files |= {
            f"Big/A{area}/M{number}.lean": module(area, number)
            for number in range(MODULES_PER_AREA)
        }
    project = Project(HOME / "large", files)
    print("Building the generated library. The first time takes some minutes.", file=sys.stderr)
    project.run("lake", "build", "Big", timeout=None)
    return project
