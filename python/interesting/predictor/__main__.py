"""The trainer of an installed package, which has its own copy of the built-in model."""

from pathlib import Path

from interesting.predictor.command import main

main(built_in=Path(__file__).parent / "built_in")
