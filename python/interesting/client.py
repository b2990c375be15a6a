"""The client of one Lake project."""

import json
import os
import threading
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any, Self, TypeVar

from interesting import program
from interesting.answers import Answer, Failure, Prediction, Proof, Reward, Score
from interesting.requests import Goal, Proposal

A = TypeVar("A", bound=Answer)
PathLike = str | os.PathLike[str]


class Client:
    """Asks about `modules` of the built Lake project in the folder `project`.

    With no `modules`, it asks about the default targets. `executable` is an installed
    `interesting`, for a project that does not require the package. `jobs` limits the Lean processes
    of each verb.

    Each verb's process starts when it is first needed, and stays warm until `close`. A pickled
    client holds only its settings, and starts processes of its own. Threads take turns.
    """

    def __init__(
        self,
        project: PathLike = ".",
        modules: Sequence[str] = (),
        executable: PathLike | None = None,
        jobs: int | None = None,
    ) -> None:
        self.project = Path(project).absolute()
        self.modules = (modules,) if isinstance(modules, str) else tuple(modules)
        is_path = executable is not None and os.path.dirname(executable)
        self.executable = os.path.abspath(executable) if executable and is_path else executable
        self.jobs = jobs
        self._processes: dict[tuple[str, ...], program.LineProcess] = {}
        self._lock = threading.Lock()

    def __reduce__(self) -> tuple[type[Self], tuple[Any, ...]]:
        return type(self), (self.project, self.modules, self.executable, self.jobs)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Ends the warm processes. A later request starts new ones."""
        with self._lock:
            while self._processes:
                self._processes.popitem()[1].close()

    def run(self, verb: str, *options: str) -> str:
        """The output of any verb on the client's modules."""
        return program.run(self._command(verb, *options), self.project)

    def scores(self, given: Iterable[str] = ()) -> list[Score]:
        """The scores of all theorems, highest I first, with the names `given` at no cost."""
        output = self.run("score", "--format=json", *(f"--given={name}" for name in given))
        return [Score.of(theorem) for theorem in json.loads(output)["theorems"]]

    def predict(self, goals: Iterable[Goal]) -> list[Prediction | Failure]:
        """The prediction for each goal. Elaborating can run code, so pass only trusted text."""
        return self._ask(Prediction, goals, "predict", "--batch=-")

    def reward(
        self, proposals: Iterable[Proposal], *, test: bool = False, seconds: int = 10
    ) -> list[Reward | Failure]:
        """The reward for each proposal. With `test`, false and vacuous ones earn less."""
        options = [f"--seconds={seconds}", *self.job_options(), *(["--test"] if test else [])]
        return self._ask(Reward, proposals, "reward", *options)

    def prove(
        self, goals: Iterable[Goal], *, seconds: int = 30, offline: bool = False
    ) -> list[Proof | Failure]:
        """A proof or a counterexample for each goal. `offline` asks no language model."""
        options = [f"--seconds={seconds}", *self.job_options(), *(["--offline"] if offline else [])]
        return self._ask(Proof, goals, "prove", *options)

    def job_options(self) -> list[str]:
        """The options that limit a verb's Lean processes to `jobs`."""
        return [f"--jobs={self.jobs}"] if self.jobs else []

    def _command(self, verb: str, *options: str) -> list[str]:
        start = [os.fspath(self.executable)] if self.executable else ["lake", "exe", "interesting"]
        return [*start, verb, *options, *self.modules]

    def _ask(
        self, kind: type[A], requests: Iterable[Goal | Proposal], *arguments: str
    ) -> list[A | Failure]:
        lines = [asdict(request) for request in requests]
        with self._lock:
            if arguments not in self._processes:
                command = self._command(*arguments)
                self._processes[arguments] = program.LineProcess(command, self.project)
            try:
                answers = self._processes[arguments].ask(lines)
            except BaseException:
                # Answers that are still on their way would be taken for those of the next call.
                self._processes.pop(arguments).close()
                raise
        return [Failure.of(answer) if "error" in answer else kind.of(answer) for answer in answers]
