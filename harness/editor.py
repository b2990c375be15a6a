"""A minimal LSP client, which opens and edits one file under a real `lake serve`."""

import json
import os
import queue
import subprocess
import threading
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import IO, Any, Self, cast

import psutil

from harness.project import TIMEOUT, Project

PROGRESS = "interesting had reached this stage"


class Editor:
    """Starts `lake serve` in `project`. The end of a `with` block kills the server.

    Unless `loads_references`, the server does not index the toolchain for "Find References", which
    takes it far more processor time than most tests do.
    """

    def __init__(self, project: Project, *options: str, loads_references: bool = False) -> None:
        self.root = project.root
        # The server reads the project's `.ilean` files before the toolchain's, on a thread of its
        # own, and waits for ever at one that is a pipe.
        self.blocking_ilean = self.root / ".lake/build/lib/lean/blocking.ilean"
        if not loads_references:
            self.blocking_ilean.parent.mkdir(parents=True, exist_ok=True)
            os.mkfifo(self.blocking_ilean)
        command, pipe = ["lake", "serve", "--", *options], subprocess.PIPE
        self.process = subprocess.Popen(command, cwd=self.root, stdin=pipe, stdout=pipe)
        self.inbox: queue.Queue[Any] = queue.Queue()
        self.request_ids = count(1)
        self.uri, self.version, self.text = "", 0, ""
        self.diagnostics: list[Any] = []
        threading.Thread(target=self._read, daemon=True).start()
        params = {"rootUri": self.root.as_uri(), "capabilities": {}}
        params["initializationOptions"] = {"hasWidgets": True}
        self.initialized = self.request("initialize", params)
        self.notify("initialized", {})

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for process in self.processes():
            with suppress(psutil.NoSuchProcess):
                process.kill()
        self.process.wait()
        self.blocking_ilean.unlink(missing_ok=True)

    def processes(self) -> list[psutil.Process]:
        lake = psutil.Process(self.process.pid)
        return [*lake.children(recursive=True), lake]

    def worker(self) -> psutil.Process:
        """The process that elaborates the open file."""
        return next(p for p in self.processes() if {"--worker", self.uri} <= set(p.cmdline()))

    def is_working(self) -> bool:
        """Whether the Rust core is running a job for the open file. This works only on Linux."""
        names = Path(f"/proc/{self.worker().pid}/task").glob("*/comm")
        try:
            return any(name.read_text() == "interesting-job\n" for name in names)
        except OSError:
            return True

    def _read(self) -> None:
        stream = cast(IO[bytes], self.process.stdout)
        while header := stream.readline():
            stream.readline()
            self.inbox.put(json.loads(stream.read(int(header.split(b":")[1]))))

    def _send(self, message: dict[str, Any]) -> None:
        body, stream = json.dumps({"jsonrpc": "2.0", **message}).encode(), self.process.stdin
        cast(IO[bytes], stream).write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        cast(IO[bytes], stream).flush()

    def notify(self, method: str, params: object) -> None:
        self._send({"method": method, "params": params})

    def receive(self, wanted: Callable[[Any], bool]) -> Any:
        """Reads the server's messages until one is `wanted`, and returns that one."""
        while True:
            message = self.inbox.get(timeout=TIMEOUT)
            if message.get("method") == "textDocument/publishDiagnostics":
                params = message["params"]
                if (params["uri"], params.get("version")) == (self.uri, self.version):
                    self.diagnostics = params["diagnostics"]
            if wanted(message):
                return message

    def reply(self, method: str, params: object) -> Any:
        """Sends a request, and returns the whole response, which may be an error."""
        number = next(self.request_ids)
        self._send({"id": number, "method": method, "params": params})
        return self.receive(lambda message: message.get("id") == number and "method" not in message)

    def request(self, method: str, params: object) -> Any:
        """Sends a request that must succeed, and returns its result."""
        reply = self.reply(method, params)
        if "error" in reply:
            raise AssertionError(f"{method}: {reply['error']}")
        return reply["result"]

    def open(self, name: str, text: str) -> Self:
        self.uri, self.version, self.diagnostics = (self.root / name).as_uri(), 1, []
        self.text = text
        document = {"uri": self.uri, "languageId": "lean4", "version": 1, "text": text}
        self.notify("textDocument/didOpen", {"textDocument": document})
        return self

    def edit(self, text: str) -> Self:
        """Replaces the text, without saving it."""
        self.version, self.text = self.version + 1, text
        document = {"uri": self.uri, "version": self.version}
        changes = {"textDocument": document, "contentChanges": [{"text": text}]}
        self.notify("textDocument/didChange", changes)
        return self

    def apply(self, edit: Any) -> Self:
        """Applies a workspace edit to the text, which must have no character beyond U+FFFF."""
        lines, text = self.text.splitlines(keepends=True), self.text

        def offset(place: dict[str, int]) -> int:
            return sum(map(len, lines[: place["line"]])) + place["character"]

        [change] = edit["documentChanges"]
        for part in sorted(change["edits"], key=lambda part: -offset(part["range"]["start"])):
            start, end = offset(part["range"]["start"]), offset(part["range"]["end"])
            text = text[:start] + part["newText"] + text[end:]
        return self.edit(text)

    def line_of(self, part: str) -> int:
        """The line on which `part` last starts."""
        return self.text[: self.text.rindex(part)].count("\n")

    def code_actions(self, line: int, character: int) -> Any:
        here = {"line": line, "character": character}
        asked = {"textDocument": {"uri": self.uri}, "range": {"start": here, "end": here}}
        return self.request("textDocument/codeAction", asked | {"context": {"diagnostics": []}})

    def wait_for(self, part: str) -> Self:
        """Waits until a diagnostic of the open file contains `part`."""
        self.diagnostics = []
        self.receive(lambda _: any(part in d["message"] for d in self.diagnostics))
        return self

    def wait_until_idle(self) -> None:
        """Waits until the file's process uses at most 20% of a core for a tenth of a second."""
        worker = self.worker()
        while worker.cpu_percent(interval=0.1) > 20:
            pass

    def messages(self) -> list[str]:
        """Waits for elaboration, and returns the file's messages in order, except progress."""
        self.request("textDocument/waitForDiagnostics", {"uri": self.uri, "version": self.version})
        ordered = sorted(self.diagnostics, key=lambda d: d["range"]["start"]["line"])
        return [d["message"] for d in ordered if PROGRESS not in d["message"]]
