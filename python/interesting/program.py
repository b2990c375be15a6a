"""Runs the program `interesting`: once, or as a process that answers JSON lines."""

import contextlib
import json
import subprocess
import tempfile
import threading
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import IO, Any

# How many characters of the program's last messages an error shows.
MAX_MESSAGE = 4000

# For how many seconds a process may go on after its input has ended.
GRACE_SECONDS = 5


class InterestingError(RuntimeError):
    """The program could not start, or has failed as a whole."""


def start(command: Sequence[str], folder: Path, errors: IO[bytes]) -> "subprocess.Popen[bytes]":
    """Starts `command` in `folder`, with its messages going to `errors`."""
    pipe = subprocess.PIPE
    try:
        return subprocess.Popen(command, cwd=folder, stdin=pipe, stdout=pipe, stderr=errors)
    except OSError as error:
        raise InterestingError(f"cannot run `{command[0]}` in {folder}: {error}") from error


def failure(status: int, errors: IO[bytes]) -> InterestingError:
    """The error for a process that has ended with `status`, after writing `errors`."""
    errors.seek(0)
    message = errors.read().decode(errors="replace").strip()[-MAX_MESSAGE:]
    return InterestingError(f"the program ended with status {status}: {message}")


def run(command: Sequence[str], folder: Path) -> str:
    """The output of `command`, which must succeed."""
    with tempfile.TemporaryFile() as errors, start(command, folder, errors) as process:
        try:
            output, _ = process.communicate()
        finally:
            process.kill()
        if process.returncode:
            raise failure(process.returncode, errors)
    return output.decode()


class LineProcess:
    """A process that prints one line of JSON for each that it reads, in order."""

    def __init__(self, command: Sequence[str], folder: Path) -> None:
        self._errors = tempfile.TemporaryFile()  # noqa: SIM115, since it lives with the process
        self._process = start(command, folder, self._errors)
        assert self._process.stdin
        assert self._process.stdout
        self._input, self._output = self._process.stdin, self._process.stdout

    def ask(self, requests: Sequence[Mapping[str, Any]]) -> list[Any]:
        """The answers to `requests`. After an exception, the process must be closed."""
        text = "".join(json.dumps(request) + "\n" for request in requests).encode()
        # Both pipes can be full at once, so one thread writes while this one reads.
        writer = threading.Thread(target=self._send, args=[text], daemon=True)
        writer.start()
        answers = []
        for _ in requests:
            if not (line := self._output.readline()).endswith(b"\n"):
                raise failure(self._process.wait(), self._errors)
            answers.append(json.loads(line))
        writer.join()
        return answers

    def _send(self, text: bytes) -> None:
        # The reader reports a process that has ended.
        with contextlib.suppress(OSError, ValueError):
            self._input.write(text)
            self._input.flush()

    def close(self) -> None:
        """Ends the process."""
        self._output.close()
        self._process.terminate()
        with contextlib.suppress(OSError):
            self._input.close()
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._process.wait(GRACE_SECONDS)
        self._process.kill()
        self._process.wait()
        self._errors.close()
