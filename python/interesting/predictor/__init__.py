"""Trains the model that predicts proof lengths. Run it with `python -m`."""
