"""Measures `suggest` on the files in `bench/fresh` and `bench/programs`."""

import json
import re
from pathlib import Path
from typing import Any

from bench.projects import HOME
from harness.project import CHECKOUT, Project

FRESH = sorted((CHECKOUT / "bench/fresh").glob("*.lean"))
PROGRAMS = sorted((CHECKOUT / "bench/programs").glob("*.lean"))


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


def project_of(name: str, sources: list[Path]) -> Project:
    files = {file.name: file.read_text() for file in sources} | {"More.lean": ""}
    return Project(HOME / name, files).build("Interesting")


def count_laws(project: Project, laws: dict[str, list[str]], seconds: int) -> None:
    """Prints how many of each module's `laws` are among its top 30 suggestions."""
    print("\n| File | Laws in the top 30 | Of those, proved | Refuted |\n|---|--:|--:|--:|")
    for module, expected in laws.items():
        answer = project.build(module).json("suggest", module, f"--seconds={seconds}", "--top=30")
        matches = compare(project, module, answer, laws=expected)
        rows = [answer["conjectures"][m["place"]] for m in matches if m["place"] is not None]
        proved = sum(row["status"] == "proved" for row in rows)
        refuted = count_refuted(project, module, answer)
        print(f"| {module} | {share(matches)} | {proved} | {refuted} |", flush=True)


def fresh() -> None:
    """Counts the textbook laws found in `bench/fresh`, files that the search was developed on."""
    count_laws(project_of("fresh", FRESH), {file.stem: laws_of(file) for file in FRESH}, 120)


def programs() -> None:
    """Counts the theorems found of `bench/programs`, which the search was developed on too."""
    laws = {
        file.stem: [
            json.loads(line)["statement"]
            for line in file.with_suffix(".jsonl").read_text().splitlines()
        ]
        for file in PROGRAMS
    }
    count_laws(project_of("programs", PROGRAMS), laws, 90)
