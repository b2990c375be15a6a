"""A scripted stand-in for a language model's endpoint, on loopback."""

import json
import threading
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any, Self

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
class Raw:
    """A whole HTTP response. A `Content-Length` above the body's length cuts it short."""

    status: int
    headers: Mapping[str, str] = field(default_factory=dict)
    body: str = ""


@dataclass(frozen=True)
class Request:
    kind: str
    prompt: str
    headers: dict[str, str]  # Their names are in lower case.
    body: dict[str, Any]


class Endpoint:
    """Answers each request with `reply(kind, prompt)`, which runs on several threads at once.

    If `reply` raises, the client is told to stop, and leaving the `with` raises it again.
    """

    def __init__(self, reply: Callable[[str, str], str | Raw]) -> None:
        self.reply = reply
        self.requests: list[Request] = []
        self._errors: list[Exception] = []
        answer = self._answer

        class Handler(_Handler):
            def do_POST(self) -> None:
                body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
                self.deliver(answer({k.lower(): v for k, v in self.headers.items()}, body))

        self._server = _Server(("127.0.0.1", 0), Handler)
        self.environment = {
            "INTERESTING_LLM_URL": f"http://127.0.0.1:{self._server.server_port}/v1",
            "INTERESTING_LLM_MODEL": "scripted",
            "INTERESTING_LLM_KEY": KEY,
        }

    def __enter__(self) -> Self:
        threading.Thread(target=self._server.serve_forever, args=[0.02], daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self._server.shutdown()
        self._server.server_close()
        if self._errors:
            raise self._errors[0]

    def _answer(self, headers: dict[str, str], body: dict[str, Any]) -> Raw:
        try:
            prompt = body["messages"][0]["content"]
            [kind] = [kind for kind, opening in OPENINGS.items() if prompt.startswith(opening)]
            self.requests.append(Request(kind, prompt, headers, body))
            reply = self.reply(kind, prompt)
        except Exception as error:
            self._errors.append(error)
            return Raw(410, body=f"the script failed: {error!r}")
        return reply if isinstance(reply, Raw) else completion(reply)


class _Server(ThreadingHTTPServer):
    request_queue_size = 256


class _Handler(BaseHTTPRequestHandler):
    def deliver(self, raw: Raw) -> None:
        body = raw.body.encode()
        try:
            self.send_response(raw.status)
            for name, value in {"Content-Length": str(len(body)), **raw.headers}.items():
                self.send_header(name, value)
            self.send_header("Connection", "close")
            self.end_headers()
            self.wfile.write(body)
        except ConnectionError:
            pass  # Tests kill their clients.

    def log_message(self, *_: object) -> None:
        pass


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
