"""Times the commands under `lake serve`, and the cost of `import Interesting` by itself."""

import re
import shutil
import sys
import time
from functools import partial

from bench.measure import Sample, in_turn, middle, process, row
from bench.projects import MATHLIB_ROOT, beside_mathlib, core, large, mathlib_package
from harness.editor import Editor
from harness.project import CHECKOUT, Project

ROUNDS = 5

# A process that uses less of a core than this is idle.
IDLE_PERCENT = 10

# By default, the server delays each message by 200 ms.
NO_DELAY = "-Dserver.reportDelayMs=0"

# The quick proof comes after the prediction, and is not part of the wait for that.
NO_PROOF = "set_option interesting.prove.quickHeartbeats 0\n"


def time_edit(editor: Editor, text: str, expected: str) -> Sample:
    """Sets the file to `text`. Measures the time until its messages, and the process's growth."""
    worker = editor.worker()
    before, start = worker.memory_info().rss, time.perf_counter()
    messages = editor.edit(text).messages()
    seconds = time.perf_counter() - start
    if expected not in messages[-1]:
        raise AssertionError(messages)
    return Sample(seconds, max(0, worker.memory_info().rss - before) / 2**20)


def settle(editor: Editor) -> None:
    """Waits until the file's process has finished what Lean does after the imports."""
    worker = editor.worker()
    while worker.cpu_percent(interval=0.3) > IDLE_PERCENT:
        pass


def latency(project: Project, title: str, library: str, names: list[str]) -> None:
    """Times `#interesting` on each of `names` against `#check`, first in a file and later."""
    project.cli("score", library)
    header = f"import Interesting\nimport {library}\n{NO_PROOF}"
    checks, firsts, laters = [], [], []
    for _ in range(ROUNDS):
        with Editor(project, NO_DELAY, loads_references=True) as editor:
            editor.open("Open.lean", header).messages()
            settle(editor)
            checks += [
                time_edit(editor, f"{header}#check {name.partition(' given')[0]}", ":")
                for name in names
            ]
            first, *later = [time_edit(editor, f"{header}#interesting {n}", "L = ") for n in names]
        firsts.append(first)
        laters += later
    row(f"{title}, first in a file", middle(firsts), "`#check`", middle(checks))
    row("the same, after that", middle(laters), "`#check`", middle(checks))


def editor() -> None:
    names = ["Nat.gcd_mul_lcm", "List.length_append", "Int.mul_comm", "Nat.add_comm"]
    latency(core(), "`#interesting` on `Std`", "Std", names)
    statements = [
        "(∀ a b : Nat, a.gcd b * a.lcm b = b * a)",
        "(∀ l r : List Nat, (l ++ r).reverse.length = r.length + l.length)",
        "(∀ a b : Int, a * a + b * b ≥ 2 * a * b) given [Int.mul_comm]",
        "(∀ (m : Std.HashMap Nat Nat) k, (m.erase k).size ≤ m.size)",
    ]
    latency(core(), "a prediction on `Std`", "Std", statements)


def editor_at_scale() -> None:
    areas = [79, 40, 8, 3]
    latency(large(), "`#interesting` on 329,000 theorems", "Big", [f"A{a}.t3700" for a in areas])
    statements = [f"(∀ n, A{area}.d9 n = A{area}.d7 (n + 1))" for area in areas]
    latency(large(), "a prediction on 329,000 theorems", "Big", statements)


def editor_on_mathlib() -> None:
    if not mathlib_package():
        print("`editor_on_mathlib` is skipped, since BENCH_MATHLIB is not set.", file=sys.stderr)
        return
    project = beside_mathlib("mathlib", {"A.lean": ""})
    names = ["not_fermat_42", "Finset.sum_comm", "Nat.Prime.dvd_mul", "mul_pow"]
    latency(project, "`#interesting` on the Mathlib slice", MATHLIB_ROOT, names)
    statements = [
        "(∀ a b : ℕ, a.choose b ≤ 2 ^ a)",
        "(∀ s t : Finset ℕ, (s ∪ t).card ≤ s.card + t.card)",
        "(∀ a b : ℤ, IsCoprime a b → IsCoprime (a + b) b) given [mul_comm]",
        "(∀ p : ℕ, p.Prime → 0 < p ^ 2)",
    ]
    latency(project, "a prediction on the Mathlib slice", MATHLIB_ROOT, statements)


def cancel() -> None:
    """Times how soon an edit stops the core's thread, at several points of a cold start."""
    project, header = core(), "import Interesting\nimport Std\n"
    delays = []
    with Editor(project, NO_DELAY, loads_references=True) as editor:
        editor.open("Open.lean", header).messages()
        check = middle([time_edit(editor, f"{header}#check {n}", "Nat") for n in range(ROUNDS)])
        for tenths in range(1, 13):
            shutil.rmtree(project.cache, ignore_errors=True)
            editor.edit(f"{header}#interesting Nat.add_comm")
            time.sleep(tenths / 10)
            if not editor.is_working():
                break
            start = time.perf_counter()
            editor.edit(header).messages()
            while editor.is_working():
                time.sleep(0.002)
            delays.append(time.perf_counter() - start)
    row(
        f"cancelling, worst of {len(delays)}",
        Sample(max(delays)),
        "`#check`",
        Sample(check.seconds),
    )


def conjectures() -> None:
    """Times how soon the first conjectures appear, and how soon an edit stops the search."""
    project, firsts, stops, checks = core(), [], [], []
    project.cli("score", "Init")
    for file in sorted((CHECKOUT / "bench/fresh").glob("*.lean")):
        text = f"import Interesting\n{file.read_text()}"
        with Editor(project, NO_DELAY, loads_references=True) as editor:
            editor.open("Open.lean", text).messages()
            checks.append(time_edit(editor, f"{text}#check 0", "Nat"))
            start = time.perf_counter()
            editor.edit(f"{text}#suggest_conjectures").wait_for("Try this")
            firsts.append(Sample(time.perf_counter() - start))
            time.sleep(2)
            start = time.perf_counter()
            editor.edit(text).messages()
            editor.wait_until_idle()
            stops.append(Sample(time.perf_counter() - start))
    for work, samples in {"the first conjectures": firsts, "cancelling them": stops}.items():
        worst = max(samples, key=lambda sample: sample.seconds)
        row(f"{work}, worst of {len(samples)} files", worst, "`#check`", middle(checks))


def quiet() -> None:
    """Times a file that imports the package and never uses it, against its `Lean` imports."""
    project = core()
    sources = "".join(path.read_text() for path in (CHECKOUT / "lean").rglob("*.lean"))
    parts = set(re.findall(r"import (Lean\.\S+)$", sources, re.MULTILINE))
    headers = {"With": ["Interesting"], "Without": sorted(parts)}
    body = "".join(
        f"theorem t{n} (l : List Nat) : (l ++ l).length + {n} ≥ l.length := by\n"
        "  rw [List.length_append]\n  omega\n"
        for n in range(300)
    )
    works = []
    for name, imports in headers.items():
        project.write(f"{name}.lean", "".join(f"import {module}\n" for module in imports) + body)
        project.write(f"{name}.json", project.run("lake", "setup-file", f"{name}.lean").stdout)
        lean = ["lean", "--setup", f"{name}.json", f"{name}.lean"]
        works.append(partial(process, project, *lean, processor=True))
    ours, theirs = in_turn(21, *works)
    row("a file that only imports the package", ours, "importing the same parts of `Lean`", theirs)
