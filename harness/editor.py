"""As much of an editor as it takes to open and edit a file under a real `lake serve`."""

import json
import queue
import subprocess
import threading
from collections.abc import Callable
from itertools import count
from pathlib import Path
from typing import IO, Any, Self, cast

import psutil

from harness.project import TIMEOUT, Project


class Editor:
    def __init__(self, project: Project, *options: str) -> None:
        self.root = project.root
        command, pipe = ["lake", "serve", "--", *options], subprocess.PIPE
        self.process = subprocess.Popen(command, cwd=self.root, stdin=pipe, stdout=pipe)
        self.inbox: queue.Queue[Any] = queue.Queue()
        self.numbers = count(1)
        self.uri, self.version = "", 0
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
            process.kill()
        self.process.wait()

    def processes(self) -> list[psutil.Process]:
        lake = psutil.Process(self.process.pid)
        return [*lake.children(recursive=True), lake]

    def worker(self) -> psutil.Process:
        """The process that elaborates the open file."""
        return next(p for p in self.processes() if {"--worker", self.uri} <= set(p.cmdline()))

    def is_working(self) -> bool:
        """Whether the core has a job for the open file. Only Linux tells."""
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
        """Takes in messages up to the first that is `wanted`."""
        while True:
            message = self.inbox.get(timeout=TIMEOUT)
            if message.get("method") == "textDocument/publishDiagnostics":
                params = message["params"]
                if (params["uri"], params.get("version")) == (self.uri, self.version):
                    self.diagnostics = params["diagnostics"]
            if wanted(message):
                return message

    def reply(self, method: str, params: object) -> Any:
        number = next(self.numbers)
        self._send({"id": number, "method": method, "params": params})
        return self.receive(lambda message: message.get("id") == number and "method" not in message)

    def request(self, method: str, params: object) -> Any:
        reply = self.reply(method, params)
        if "error" in reply:
            raise AssertionError(f"{method}: {reply['error']}")
        return reply["result"]

    def open(self, name: str, text: str) -> Self:
        self.uri, self.version, self.diagnostics = (self.root / name).as_uri(), 1, []
        document = {"uri": self.uri, "languageId": "lean4", "version": 1, "text": text}
        self.notify("textDocument/didOpen", {"textDocument": document})
        return self

    def edit(self, text: str) -> Self:
        """Replaces the text, without saving it."""
        self.version += 1
        document = {"uri": self.uri, "version": self.version}
        changes = {"textDocument": document, "contentChanges": [{"text": text}]}
        self.notify("textDocument/didChange", changes)
        return self

    def wait_for(self, part: str) -> Self:
        """Takes in messages until one of the file's contains `part`."""
        self.diagnostics = []
        self.receive(lambda _: any(part in d["message"] for d in self.diagnostics))
        return self

    def wait_until_idle(self) -> None:
        """Returns when the file's process has hardly used a processor for a moment."""
        worker = self.worker()
        while worker.cpu_percent(interval=0.1) > 20:
            pass

    def messages(self) -> list[str]:
        """The file's messages from top to bottom, once it is elaborated, without progress."""
        self.request("textDocument/waitForDiagnostics", {"uri": self.uri, "version": self.version})
        ordered = sorted(self.diagnostics, key=lambda d: d["range"]["start"]["line"])
        return [d["message"] for d in ordered if "interesting is at work" not in d["message"]]
