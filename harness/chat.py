"""A local mock of a language model's endpoint, and builders for its replies."""

import json
import re
import ssl
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from harness.loopback import Loopback, Raw

KEY = "sk-scripted-0123456789abcdef"

# The first words of each kind of prompt that the program sends.
OPENINGS = {
    "propose": "Suggest conjectures",
    "invent": "Invent mathematics",
    "filter": "Find the repeats",
    "prove": "Prove the",
    "repair": "Mend the",
    "containment": "Say how far",
    "cohort": "Grade this collection",
    "ranking": "Order these",
    "foresee": "Foresee results",
}


@dataclass(frozen=True)
class Request:
    """A request that the mock received. `kind` is a key of `OPENINGS`."""

    kind: str
    prompt: str
    headers: dict[str, str]  # With names in lower case.
    body: dict[str, Any]


class Endpoint(Loopback):
    """Answers each request with `reply(kind, prompt)`, which runs on several threads at once.

    If `reply` raises, the client gets a fatal status, and the `with` block re-raises at its end.
    """

    def __init__(
        self, reply: Callable[[str, str], str | Raw], tls: ssl.SSLContext | None = None
    ) -> None:
        super().__init__(tls)
        self.reply = reply
        self.requests: list[Request] = []
        self._errors: list[Exception] = []
        self.environment = {
            "INTERESTING_LLM_URL": f"{self.origin}/v1",
            "INTERESTING_LLM_MODEL": "scripted",
            "INTERESTING_LLM_KEY": KEY,
        }

    def __exit__(self, *_: object) -> None:
        super().__exit__()
        if self._errors:
            raise self._errors[0]

    def respond(self, target: str, headers: dict[str, str], body: Any) -> Raw:
        try:
            prompt = body["messages"][0]["content"]
            [kind] = [kind for kind, opening in OPENINGS.items() if prompt.startswith(opening)]
            self.requests.append(Request(kind, prompt, headers, body))
            reply = self.reply(kind, prompt)
        except Exception as error:
            self._errors.append(error)
            return Raw(410, body=f"the script failed: {error!r}")
        return reply if isinstance(reply, Raw) else completion(reply)


def statement_in(prompt: str) -> str:
    """The statement in a prompt of the kind prove, repair or containment."""
    theorem = re.search(
        r"theorem \S+ ?(.*?) :\n    (.*) := by\n", _section(prompt, "Theorem"), re.S
    )
    if not theorem:
        return _section(prompt, "Statement")
    binders, conclusion = theorem.groups()
    return f"∀ {binders}, {conclusion}" if binders else conclusion


def statements_in(prompt: str) -> list[str]:
    """The statements in a prompt of the kind filter, cohort or ranking."""
    return [line.partition(". ")[2] for line in _section(prompt, "Statements").splitlines()]


def _section(prompt: str, heading: str) -> str:
    return prompt.partition(f"\n\n## {heading}\n")[2].partition("\n\n## ")[0]


def completion(text: str | None, finish_reason: str = "stop") -> Raw:
    """A response that reports 100 tokens in and 10 out. The reason "length" means truncated."""
    choice = {"message": {"role": "assistant", "content": text}, "finish_reason": finish_reason}
    body = {"choices": [choice], "usage": {"prompt_tokens": 100, "completion_tokens": 10}}
    return Raw(200, {"Content-Type": "application/json"}, json.dumps(body))


def proposed(*statements: str) -> str:
    """A reply to a propose prompt."""
    return "\n".join(f"<<<STATEMENT>>> {statement} <<<END>>>" for statement in statements)


def filtered(repeats: Mapping[int, int] | None = None) -> str:
    """A reply to a filter prompt. `repeats` maps each repeat's index to its original's, from 0."""
    pairs = [{"statement": later + 1, "of": first + 1} for later, first in (repeats or {}).items()]
    return json.dumps({"repeats": pairs})


def proved(proof: str) -> str:
    """A reply to a prove prompt."""
    return f"```lean\n{proof}\n```"


def repaired(statement: str, proof: str) -> str:
    """A reply to a repair prompt."""
    return f"{proposed(statement)}\n{proved(proof)}"


def contained(score: int, declaration: str | None = None) -> str:
    """A reply to a containment prompt."""
    return json.dumps({"score": score, "declaration": declaration})


def graded(quality: int, diversity: int) -> str:
    """A reply to a cohort prompt."""
    return json.dumps({"quality": quality, "diversity": diversity})


def ranked(order: Iterable[int]) -> str:
    """A reply to a ranking prompt. `order` has indices from 0, best first."""
    return json.dumps({"order": [index + 1 for index in order]})


def foreseen(*claims: Mapping[str, Any]) -> str:
    """A reply to a foresee prompt. A claim has `claim`, and maybe `theorems`, `papers`, `lean`."""
    return json.dumps({"claims": claims})
