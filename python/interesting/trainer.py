"""What the trainers of the predictor and of `ground`'s networks share."""

import subprocess
import sys
from pathlib import Path


def run_or_exit(program: Path | None, *args: str) -> None:
    """Runs `program`, or else `lake exe interesting`. If it fails, this exits with its status."""
    command: list[str | Path] = [program] if program else ["lake", "exe", "interesting"]
    if status := subprocess.call([*command, *args]):
        sys.exit(status)
