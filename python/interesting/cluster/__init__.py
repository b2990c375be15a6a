"""Spreads `prove`, `reward` and `discover` over a Ray cluster."""

from interesting.cluster.discovery import Discovery
from interesting.cluster.verbs import Cluster

__all__ = ["Cluster", "Discovery"]
