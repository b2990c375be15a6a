"""What can be asked. The fields are those of the program's JSON lines."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Goal:
    """A statement to predict or to prove."""

    statement: str
    given: Sequence[str] = ()  # The names of theorems that may be used at no cost.
    proof: str | None = None  # A proof to check, in place of a search for one.


@dataclass(frozen=True, kw_only=True)
class Proposal:
    """A conjecturer's output: a `statement`, or a whole `response` with one between its tags."""

    given: Sequence[str]  # The names of the premises that the conjecturer was shown.
    statement: str | None = None
    response: str | None = None
