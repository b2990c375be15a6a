"""Measures what an agent waits for, beside a process that is started for each question."""

import time
from collections.abc import Callable
from statistics import median

from bench.suggest import project_of
from harness.agent import connect
from harness.project import CHECKOUT

SOURCE = CHECKOUT / "bench/theories/Tree.lean"
RUNS = 9


def statement(number: int) -> str:
    """A false statement, so that `prove` too does no more than test it."""
    return f"∀ t : Tree Nat, t.size + {number} ≤ t.height + {number}"


def milliseconds(ask: Callable[[int], object]) -> float:
    """The median time of `ask`, with a new number each time, after a first call."""
    times = []
    for number in range(RUNS + 1):
        start = time.perf_counter()
        ask(number)
        times.append(1000 * (time.perf_counter() - start))
    return median(times[1:])


def agent() -> None:
    """Times the tool `test` in a warm server, and a cold `prove` without Lake's start."""
    project = project_of("agent", [SOURCE]).build("Tree")
    cold = milliseconds(lambda n: project.batch("prove", lines=[{"statement": statement(n)}]))
    print(f"\n| Call | Time | Ratio to a cold `prove`, {cold:.0f} ms |\n|---|--:|--:|")
    text = SOURCE.read_text()
    with connect(project) as server:
        places: dict[str, Callable[[int], dict[str, str]]] = {
            "in built modules": lambda _: {},
            "in unsaved text": lambda _: {"text": text},
            "after an edit at its end": lambda n: {"text": f"{text}\ndef k := {n}\n"},
        }
        for label, place in places.items():

            def test(number: int, place: Callable[[int], dict[str, str]] = place) -> None:
                answer = server.call("test", statement=statement(number), **place(number))
                if answer.get("status") != "false":
                    raise AssertionError(answer)

            warm = milliseconds(test)
            print(f"| `test`, {label} | {warm:.0f} ms | {warm / cold:.2f} |", flush=True)
