"""Trains the networks of `ground`, after COMPOSE. Run it with `python -m`."""
