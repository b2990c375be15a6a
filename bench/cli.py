"""Times whole runs of the command-line program."""

import shutil
from functools import partial

from bench.measure import Sample, in_turn, process, row
from bench.projects import AREAS, core, large, module
from harness.project import PROGRAM, Project


def warm(project: Project, *args: str) -> Sample:
    """Times the program with the cache as it is."""
    return process(project, PROGRAM, *args)


def cold(project: Project, *args: str) -> Sample:
    """Times the program after deleting its cache."""
    shutil.rmtree(project.cache, ignore_errors=True)
    return warm(project, *args)


def score() -> None:
    """Times `score Init Std` against a Lean program that lists the constants of every proof."""
    project, args = core(), ["score", "Init", "Std"]
    baseline, first, again = in_turn(
        5,
        lambda: process(project, ".lake/build/bin/constants"),
        lambda: cold(project, *args),
        lambda: warm(project, *args),
    )
    row("`score Init Std`, cold", first, "listing the constants of every proof", baseline)
    row("the same, warm", again, "cold", first)
    direct, through_lake, lake = in_turn(
        5,
        lambda: process(project, PROGRAM, *args, plain=True),
        lambda: process(project, "lake", "exe", "interesting", *args, plain=True),
        lambda: process(project, "lake", "env", plain=True),
    )
    row("the same, from a shell", direct, "`lake env`", lake)
    row("the same, through `lake exe`", through_lake, "`lake env`", lake)
    if project.json(*args) != project.json(*args, "--no-cache"):
        raise AssertionError("the cache changes the output")


def scale() -> None:
    """Times `score` on the generated library, on a tenth of it, and after an edit."""
    project = large()
    libraries = [[f"Big.A{area}" for area in range(AREAS // 10)], ["Big"]]
    works = [partial(run, project, "score", *names) for names in libraries for run in [cold, warm]]
    small_cold, small_warm, big_cold, big_warm = in_turn(3, *works)
    row("`score` of 304,000 theorems, cold", big_cold, "a tenth of the modules", small_cold)
    row("the same, warm", big_warm, "a tenth of the modules", small_warm)

    path, text = "Big/A79/M99.lean", module(79, 99)

    def edited(number: int) -> Sample:
        project.write(path, text + f"theorem added{number} : Eq (d0 n) n := rfl\n")
        project.build("Big")
        return warm(project, "score", "Big")

    numbers = iter(range(4))
    [after] = in_turn(3, lambda: edited(next(numbers)))
    row("the same, after an edit to one module", after, "cold", big_cold)
    project.write(path, text)
    project.build("Big")


def review() -> None:
    """Times `review` of 40 new lemmas, with and without the statements in the cache."""
    project = core()
    project.write("A.lean", "import Std\n")
    project.commit()
    lemmas = [
        f"theorem a{n} (l r : List Nat) : (l ++ r).length + {n} = {n} + r.length + l.length := by\n"
        f"  rw [List.length_append]\n  omega\n"
        f"theorem b{n} (a b : Nat) : (a + {n}).gcd b = b.gcd (a + {n}) := Nat.gcd_comm ..\n"
        for n in range(20)
    ]
    project.write("A.lean", "import Std\n" + "".join(lemmas))
    project.build()
    modules = ["A", "Init", "Std"]
    in_lean = ["review", "--base", "HEAD", *modules]
    args = [*in_lean, "--quick"]

    def first() -> Sample:
        for statements in project.cache.rglob("*.statements"):
            statements.unlink()
        return warm(project, *args)

    once, again, checked, baseline = in_turn(
        15,
        first,
        lambda: warm(project, *args),
        lambda: warm(project, *in_lean),
        lambda: warm(project, "score", *modules),
    )
    row("`review --quick` of 40 new lemmas on `Init` and `Std`", again, "a warm `score`", baseline)
    row("the same, the first time", once, "a warm `score`", baseline)
    row("`review`, with its checks in Lean", checked, "a warm `score`", baseline)
