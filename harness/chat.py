"""A scripted stand-in for a language model's endpoint, on loopback."""

import json
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from harness.loopback import Loopback, Raw

KEY = "sk-scripted-0123456789abcdef"

# How the prompts in rust/src/chat begin.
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
    kind: str
    prompt: str
    headers: dict[str, str]  # Their names are in lower case.
    body: dict[str, Any]


class Endpoint(Loopback):
    """Answers each request with `reply(kind, prompt)`, which runs on several threads at once.

    If `reply` raises, the client is told to stop, and leaving the `with` raises it again.
    """

    def __init__(self, reply: Callable[[str, str], str | Raw]) -> None:
        super().__init__()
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
    """What a prompt of the kind prove, repair or containment is about."""
    return _part(prompt, "Statement")


def statements_in(prompt: str) -> list[str]:
    """The list in a prompt of the kind filter, cohort or ranking."""
    return [line.partition(". ")[2] for line in _part(prompt, "Statements").splitlines()]


def _part(prompt: str, heading: str) -> str:
    return prompt.partition(f"\n\n## {heading}\n")[2].partition("\n\n## ")[0]


def completion(text: str | None, finish_reason: str = "stop") -> Raw:
    """A response that reports 100 tokens in and 10 out. With "length", the reply was cut."""
    choice = {"message": {"role": "assistant", "content": text}, "finish_reason": finish_reason}
    body = {"choices": [choice], "usage": {"prompt_tokens": 100, "completion_tokens": 10}}
    return Raw(200, {"Content-Type": "application/json"}, json.dumps(body))


def proposed(*statements: str) -> str:
    return "\n".join(f"<<<STATEMENT>>> {statement} <<<END>>>" for statement in statements)


def filtered(repeats: Mapping[int, int] | None = None) -> str:
    """`repeats` maps a statement's index to that of the one it repeats, both from 0."""
    pairs = [{"statement": later + 1, "of": first + 1} for later, first in (repeats or {}).items()]
    return json.dumps({"repeats": pairs})


def proved(proof: str) -> str:
    return f"```lean\n{proof}\n```"


def repaired(statement: str, proof: str) -> str:
    return f"{proposed(statement)}\n{proved(proof)}"


def contained(score: int, declaration: str | None = None) -> str:
    return json.dumps({"score": score, "declaration": declaration})


def graded(quality: int, diversity: int) -> str:
    return json.dumps({"quality": quality, "diversity": diversity})


def ranked(order: Iterable[int]) -> str:
    """`order` holds indices from 0, best first."""
    return json.dumps({"order": [index + 1 for index in order]})


def foreseen(*claims: Mapping[str, Any]) -> str:
    """Each has `claim`, and may have `theorems`, `papers` and `lean`."""
    return json.dumps({"claims": claims})
