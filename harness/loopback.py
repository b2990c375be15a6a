"""An HTTP server on 127.0.0.1, the base of the mock services."""

import json
import ssl
import threading
from collections.abc import Mapping
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any, Self


@dataclass(frozen=True)
class Raw:
    """A whole HTTP response. Set `Content-Length` above the body's length to truncate it."""

    status: int
    headers: Mapping[str, str] = field(default_factory=dict)
    body: str = ""


class Loopback:
    """Answers requests at `origin` with `respond`, on several threads, inside a `with` block."""

    def __init__(self, tls: ssl.SSLContext | None = None) -> None:
        respond = self.respond

        class Handler(_Handler):
            def do_POST(self) -> None:
                sent = self.rfile.read(int(self.headers.get("Content-Length", 0)))
                headers = {name.lower(): value for name, value in self.headers.items()}
                self.deliver(respond(self.path, headers, json.loads(sent or "null")))

            def do_GET(self) -> None:
                self.do_POST()

        self._server = _Server(("127.0.0.1", 0), Handler)
        if tls:
            self._server.socket = tls.wrap_socket(self._server.socket, server_side=True)
        self.origin = f"{'https' if tls else 'http'}://127.0.0.1:{self._server.server_port}"

    def respond(self, target: str, headers: dict[str, str], body: Any) -> Raw:
        """The response to a request for the path `target`. `body` is its parsed JSON, or None."""
        raise NotImplementedError

    def __enter__(self) -> Self:
        threading.Thread(target=self._server.serve_forever, args=[0.02], daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self._server.shutdown()
        self._server.server_close()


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
