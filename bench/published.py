"""Checks the published proofs of prover models, each a whole file, as `prove` checks a reply."""

import json
import os
import re
from collections import Counter
from pathlib import Path
from typing import Any

from harness.project import Project

SECONDS = 60


def statement_of(text: str) -> str:
    """The last theorem of the file `text`, up to the end of the file."""
    return text[[*re.finditer(r"^theorem ", text, re.M)][-1].start() :]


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
    project = Project.existing(Path(os.environ["MATHLIB"]))
    command = ["prove", *os.environ["MODULES"].split(), "--offline", f"--seconds={SECONDS}"]
    for folder in folders.split(os.pathsep):
        files = {file.name: file.read_text() for file in sorted(Path(folder).glob("*.lean"))}
        lines = [{"id": n, "statement": statement_of(t), "proof": t} for n, t in files.items()]
        answers = project.batch(*command, lines=lines, timeout=None)
        Path(folder, "answers.json").write_text(json.dumps(answers))
        print(f"\n{folder}, of {len(files)}: {dict(Counter(map(fate, answers)))}", flush=True)
