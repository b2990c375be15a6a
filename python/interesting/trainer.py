"""What the trainers of the predictor and of `ground`'s networks share."""

import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path

from interesting.files import existing_files


def run_or_exit(program: Path | None, *args: str) -> None:
    """Runs `program`, or else `lake exe interesting`. If it fails, this exits with its status."""
    command: list[str | Path] = [program] if program else ["lake", "exe", "interesting"]
    if status := subprocess.call([*command, *args]):
        sys.exit(status)


def refuse_to_replace(folder: Path, names: Iterable[str], force: bool) -> None:
    """Raises `FileExistsError` if one of `names` is taken in `folder`, unless `force` is set."""
    if (existing := existing_files(folder, names)) and not force:
        held = "a model" if "model.json" in existing else ", ".join(existing)
        raise FileExistsError(f"{folder} holds {held}. Name another folder, or pass --force.")
