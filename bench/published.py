"""Checks the published proofs of prover models, each a whole file, as `prove` checks a reply."""

import json
import os
import re
import subprocess
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

from harness.project import Project

SECONDS = 60
# Published files open these, which a part of Mathlib may lack.
NAMESPACES = ["BigOperators", "Topology"]


def statement_of(text: str) -> str:
    """The `open` lines of the file `text`, and its last theorem up to the end of the file."""
    opens = "".join(re.findall(r"^open (?!.* in$).*\n", text, re.M))
    return opens + text[[*re.finditer(r"^theorem ", text, re.M)][-1].start() :]


def lean_accepts(project: Project, modules: list[str], text: str) -> bool:
    """Whether Lean alone accepts `text`, with `modules` in place of its imports."""
    header = [f"import {module}" for module in modules]
    header += [f"namespace {name} end {name}" for name in NAMESPACES]
    source = "\n".join([*header, re.sub(r"^import .*", "", text, flags=re.M)])
    command = ["lean", "--stdin", "-DautoImplicit=false"]
    try:
        result = project.run(
            *command, status=None, input=source, env=project.environment, timeout=SECONDS
        )
    except subprocess.TimeoutExpired:
        return False
    return result.returncode == 0 and "sorry" not in result.stdout


def fate(answer: Any) -> str:
    """How far the proof behind `answer` has got."""
    if answer["status"] != "unproved":
        return str(answer["status"])
    if answer["stop"] == "refused":
        return "refused" if "not admitted" in answer["detail"] else "unparsed"
    return str(answer["stop"])


def published() -> None:
    """`PROOFS` lists folders of Lean files, and `MATHLIB` names a project with `MODULES` built."""
    if not (folders := os.environ.get("PROOFS")):
        print("\nSkipped the published proofs: set PROOFS, MATHLIB and MODULES.")
        return
    project, modules = Project.existing(Path(os.environ["MATHLIB"])), os.environ["MODULES"].split()
    command = ["prove", *modules, "--offline", f"--seconds={SECONDS}"]
    for folder in folders.split(os.pathsep):
        files = {file.name: file.read_text() for file in sorted(Path(folder).glob("*.lean"))}
        lines = [{"id": n, "statement": statement_of(t), "proof": t} for n, t in files.items()]
        answers = project.batch(*command, lines=lines, timeout=None)
        Path(folder, "answers.json").write_text(json.dumps(answers))
        print(f"\n{folder}, of {len(files)}: {dict(Counter(map(fate, answers)))}", flush=True)
        failed = [answer["id"] for answer in answers if answer["status"] != "proved"]
        with ThreadPoolExecutor(os.cpu_count()) as threads:
            verdicts = threads.map(
                partial(lean_accepts, project, modules), [files[n] for n in failed]
            )
        lost = [name for name, is_accepted in zip(failed, verdicts, strict=True) if is_accepted]
        print(f"Of the others, Lean alone accepts {len(lost)}: {' '.join(lost)}", flush=True)
