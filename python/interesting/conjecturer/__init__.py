"""Trains a language model to write conjectures. Run it with `python -m`."""
