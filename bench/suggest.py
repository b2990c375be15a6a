"""Measures `suggest` on the files in `bench/fresh`, and on modules with their theorems hidden."""

import json
import re
from pathlib import Path
from typing import Any

from bench.projects import HOME
from harness.project import CHECKOUT, Project

FRESH = sorted((CHECKOUT / "bench/fresh").glob("*.lean"))

# Each module, and the functions to explore in it. The search was tuned on `TUNED_ON`. `MEASURED`
# was chosen before the first run, but was measured several times during development.
MEASURED = [
    ("Init.Data.List.Count", "List.count List.countP"),
    ("Init.Data.List.TakeDrop", "List.takeWhile List.dropWhile"),
    ("Init.Data.Array.Count", "Array.count Array.countP"),
    ("Init.Data.Option.Lemmas", "Option.or"),
    ("Init.Data.Nat.Lcm", "Nat.lcm"),
]
TUNED_ON = [
    ("Init.Data.List.Erase", "List.erase"),
    ("Init.Data.List.Nat.TakeDrop", "List.take List.drop"),
    ("Init.Data.List.Find", "List.find? List.findIdx"),
    ("Init.Data.Array.Erase", "Array.erase"),
    ("Init.Data.Nat.Gcd", "Nat.gcd"),
]


def compare(project: Project, module: str, answer: Any, **expected: list[str]) -> Any:
    """Matches the suggestions in `answer` with the expected `laws` or `theorems`, in Lean."""
    statements = [conjecture["statement"] for conjecture in answer["conjectures"]]
    task = {"about": answer["about"], "suggestions": statements, "laws": [], "theorems": []}
    command = ["lean", "--run", str(CHECKOUT / "bench/Compare.lean"), "Init", module]
    result = project.run(*command, input=json.dumps(task | expected), env=project.environment)
    return json.loads(result.stdout)


def count_refuted(project: Project, module: str, answer: Any) -> str:
    """Counts the `tested` suggestions that are refuted by a hundred times as many tests."""
    tested = [c["statement"] for c in answer["conjectures"] if c["status"] == "tested"]
    options = "set_option interesting.tests 30000\nset_option interesting.seed 1\n"
    commands = "".join(f"#interesting ({statement})\n" for statement in tested)
    project.write("More.lean", f"import Interesting\nimport {module}\n{options}{commands}")
    output = project.run("lake", "lean", "More.lean", timeout=None).stdout
    if output.count("Predicted interestingness") != len(tested):
        raise AssertionError(output)
    return f"{output.count('This statement is false')} of {len(tested)}"


def ends_in_comment(text: str) -> bool:
    return text.count("/-") > text.count("-/")


def hide(project: Project, module: str, about: list[str]) -> list[str]:
    """Builds `Hidden`, a copy of `module` that ends before the first theorem after `about`.

    Returns the names of the theorems that were cut off.
    """
    theorems = [t for t in project.json("score", module)["theorems"] if t["module"] == module]
    lines = (project.root / theorems[0]["file"]).read_text().splitlines()
    defines = re.compile(rf"\bdef (\w+\.)*({'|'.join(n.split('.')[-1] for n in about)})\s")
    last = max((i for i, line in enumerate(lines) if defines.search(line)), default=0)
    hidden = [theorem for theorem in theorems if theorem["line"] > last + 1]
    end = min(theorem["line"] for theorem in hidden) - 1
    while lines[end].strip() or ends_in_comment("\n".join(lines[:end])):
        end -= 1
    project.write("Hidden.lean", "\n".join(lines[:end]) + "\n")
    project.build("Hidden")
    return [theorem["name"] for theorem in hidden]


def rediscover(project: Project, module: str, names: str) -> tuple[Any, Any]:
    """The suggestions about `names`, and their matches with the hidden theorems of `module`."""
    hidden = hide(project, module, names.split())
    about = [f"--about={name}" for name in names.split()]
    answer = project.json("suggest", "Hidden", *about, "--top=50")
    return answer, compare(project, module, answer, theorems=hidden)


def share(matches: list[Any], exact: bool = False) -> str:
    found = sum(match["exact"] if exact else match["place"] is not None for match in matches)
    return f"{found} of {len(matches)} ({found / max(len(matches), 1):.0%})"


def rediscover_all(cases: list[tuple[str, str]]) -> None:
    print("\n| Module | Functions | Exact | Covered | Refuted |\n|---|---|--:|--:|--:|")
    all_matches = []
    project = Project(HOME / "hidden", {"Hidden.lean": "", "More.lean": ""}).build("Interesting")
    for module, names in cases:
        answer, matches = rediscover(project, module, names)
        all_matches += matches
        shares = f"{share(matches, exact=True)} | {share(matches)}"
        refuted = count_refuted(project, module, answer)
        print(f"| `{module}` | `{names}` | {shares} | {refuted} |", flush=True)
    print(f"| All | | {share(all_matches, exact=True)} | {share(all_matches)} | |")


def rediscovery() -> None:
    rediscover_all(MEASURED)


def tuning() -> None:
    rediscover_all(TUNED_ON)


def laws_of(file: Path) -> list[str]:
    return re.findall(r"^-- law: (.*)$", file.read_text(), re.MULTILINE)


def fresh_project() -> Project:
    files = {file.name: file.read_text() for file in FRESH} | {"More.lean": ""}
    return Project(HOME / "fresh", files).build("Interesting")


def fresh() -> None:
    """Counts the textbook laws found in `bench/fresh`, the files the search was developed on."""
    print("\n| File | Laws in the top 30 | Of those, proved | Refuted |\n|---|--:|--:|--:|")
    project = fresh_project()
    for file in FRESH:
        answer = project.build(file.stem).json("suggest", file.stem, "--seconds=120", "--top=30")
        matches = compare(project, file.stem, answer, laws=laws_of(file))
        rows = [answer["conjectures"][m["place"]] for m in matches if m["place"] is not None]
        proved = sum(row["status"] == "proved" for row in rows)
        refuted = count_refuted(project, file.stem, answer)
        print(f"| {file.stem} | {share(matches)} | {proved} | {refuted} |", flush=True)
