"""Scores, predictions, rewards and proofs for a Lean project, from Python."""

from interesting.answers import Failure, Prediction, Proof, Reward, Score
from interesting.client import Client
from interesting.program import InterestingError
from interesting.requests import Goal, Proposal

__all__ = [
    "Client",
    "Failure",
    "Goal",
    "InterestingError",
    "Prediction",
    "Proof",
    "Proposal",
    "Reward",
    "Score",
]
