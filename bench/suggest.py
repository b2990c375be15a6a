"""Measures `suggest` on the files in `bench/fresh`."""

import json
import re
from pathlib import Path
from typing import Any

from bench.projects import HOME
from harness.project import CHECKOUT, Project

FRESH = sorted((CHECKOUT / "bench/fresh").glob("*.lean"))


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


def share(matches: list[Any], exact: bool = False) -> str:
    found = sum(match["exact"] if exact else match["place"] is not None for match in matches)
    return f"{found} of {len(matches)} ({found / max(len(matches), 1):.0%})"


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
