"""What is answered. The fields are those of the program's JSON, which the manual defines."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Any, Literal, Self


@dataclass(frozen=True)
class Answer:
    """A record that is read from one JSON object."""

    @classmethod
    def of(cls, record: Mapping[str, Any]) -> Self:
        """Reads `record`. Fields that a later release has added are ignored."""
        return cls(**{field.name: record[field.name] for field in fields(cls)})


@dataclass(frozen=True)
class Failure(Answer):
    """Why one request has no answer, such as a name that does not exist."""

    error: str


@dataclass(frozen=True)
class Score(Answer):
    """The exact scores of a theorem."""

    name: str
    module: str
    file: str | None
    line: int
    statement_length: int
    own_lines: int
    proof_lines: int
    description_length: int
    interestingness: float
    significance: float
    users: int
    utility: int
    percentile: float
    premises: list[str]
    sorry: bool
    deprecated: bool
    approximate: bool


@dataclass(frozen=True)
class Prediction(Answer):
    """The predicted V of a statement, with its 80% interval from `low` to `high`."""

    proof_lines: float
    low: float
    high: float
    description_length: int
    interestingness: float
    restates: str | None
    warnings: list[str]


@dataclass(frozen=True)
class Reward(Answer):
    """The reward for a proposal. Only a `valid` one has scores, and they are predictions."""

    reward: float
    reason: Literal[
        "unparsed", "invalid", "false", "vacuous", "irrelevant", "restated", "trivial", "valid"
    ]
    detail: str
    proof_lines: float | None
    description_length: int | None
    interestingness: float | None
    tests: int | None


@dataclass(frozen=True)
class Proof(Answer):
    """What came of a goal. Only `proved` means a kernel-checked proof on the standard axioms."""

    status: Literal["proved", "proved_with_axioms", "unproved", "false", "invalid"]
    proof: str | None
    prover: Literal["built-in", "model", "given"] | None
    own_lines: int | None
    cites: list[str]
    stop: Literal["time", "exhausted", "refused", "rejected"] | None
    detail: str
    goals: list[str]
    lemmas: list[str]
    axioms: list[str]
    model_failures: list[str]
