"""Runs the trainer from a checkout, with no need to install the Python package."""

import sys
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(CHECKOUT / "python"))

from interesting.predictor.command import main  # noqa: E402

main(built_in=CHECKOUT / "models")
