"""How good the suggestions are: on fresh definitions, and on modules whose theorems are hidden."""

import json
import re
from pathlib import Path
from typing import Any

from bench.projects import HOME
from harness.project import CHECKOUT, Project

FRESH = sorted((CHECKOUT / "bench/fresh").glob("*.lean"))

# These were fixed before the search was first run on them. It was tuned on the second list.
HELD_OUT = [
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


def compare(user: Project, module: str, answer: Any, **expected: list[str]) -> Any:
    statements = [conjecture["statement"] for conjecture in answer["conjectures"]]
    task = {"about": answer["about"], "suggestions": statements, "laws": [], "theorems": []}
    command = ["lean", "--run", str(CHECKOUT / "bench/Compare.lean"), "Init", module]
    result = user.run(*command, input=json.dumps(task | expected), env=user.environment)
    return json.loads(result.stdout)


def fall(user: Project, module: str, answer: Any) -> str:
    """How many `tested` statements a hundred times as many tests refute."""
    tested = [c["statement"] for c in answer["conjectures"] if c["status"] == "tested"]
    options = "set_option interesting.tests 30000\nset_option interesting.seed 1\n"
    commands = "".join(f"#interesting ({statement})\n" for statement in tested)
    user.write("More.lean", f"import Interesting\nimport {module}\n{options}{commands}")
    output = user.run("lake", "lean", "More.lean", timeout=None).stdout
    if output.count("Predicted interestingness") != len(tested):
        raise AssertionError(output)
    return f"{output.count('This statement is false')} of {len(tested)}"


def hide(user: Project, module: str, about: list[str]) -> list[str]:
    """Builds `Hidden`: the module, cut off before the first theorem after the definitions."""
    theorems = [t for t in user.json("score", module)["theorems"] if t["module"] == module]
    lines = (user.root / theorems[0]["file"]).read_text().splitlines()
    defines = re.compile(rf"\bdef (\w+\.)*({'|'.join(n.split('.')[-1] for n in about)})\s")
    last = max((i for i, line in enumerate(lines) if defines.search(line)), default=0)
    hidden = [theorem for theorem in theorems if theorem["line"] > last + 1]
    end = min(theorem["line"] for theorem in hidden) - 1
    while lines[end].strip() or "\n".join(lines[:end]).count("/-") > "\n".join(lines[:end]).count(
        "-/"
    ):
        end -= 1
    user.write("Hidden.lean", "\n".join(lines[:end]) + "\n")
    user.build("Hidden")
    return [theorem["name"] for theorem in hidden]


def rediscover(user: Project, module: str, names: str) -> tuple[Any, Any]:
    hidden = hide(user, module, names.split())
    about = [f"--about={name}" for name in names.split()]
    answer = user.json("suggest", "Hidden", *about, "--top=50")
    return answer, compare(user, module, answer, theorems=hidden)


def share(matches: list[Any], exact: bool = False) -> str:
    found = sum(match["exact"] if exact else match["place"] is not None for match in matches)
    return f"{found} of {len(matches)} ({found / max(len(matches), 1):.0%})"


def rediscover_all(cases: list[tuple[str, str]]) -> None:
    print("\n| Hidden module | About | Stated | Or an instance | Fall |\n|---|---|--:|--:|--:|")
    every = []
    user = Project(HOME / "hidden", {"Hidden.lean": "", "More.lean": ""}).build("Interesting")
    for module, names in cases:
        answer, matches = rediscover(user, module, names)
        every += matches
        shares = f"{share(matches, exact=True)} | {share(matches)}"
        print(f"| `{module}` | `{names}` | {shares} | {fall(user, module, answer)} |", flush=True)
    print(f"| All | | {share(every, exact=True)} | {share(every)} | |")


def rediscovery() -> None:
    rediscover_all(HELD_OUT)


def tuning() -> None:
    rediscover_all(TUNED_ON)


def laws_of(file: Path) -> list[str]:
    return re.findall(r"^-- law: (.*)$", file.read_text(), re.MULTILINE)


def fresh_project() -> Project:
    files = {file.name: file.read_text() for file in FRESH} | {"More.lean": ""}
    return Project(HOME / "fresh", files).build("Interesting")


def fresh() -> None:
    print(
        "\n| File | Laws in the top 30 | Of those, proved | `tested` that fall |\n|---|--:|--:|--:|"
    )
    user = fresh_project()
    for file in FRESH:
        answer = user.build(file.stem).json("suggest", file.stem, "--seconds=120", "--top=30")
        matches = compare(user, file.stem, answer, laws=laws_of(file))
        rows = [answer["conjectures"][m["place"]] for m in matches if m["place"] is not None]
        proved = sum(row["status"] == "proved" for row in rows)
        fallen = fall(user, file.stem, answer)
        print(f"| {file.stem} | {share(matches)} | {proved} | {fallen} |", flush=True)
