"""A coding agent's connection to `interesting mcp`, through the protocol's official client."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from typing import Any

import psutil
from anyio.from_thread import BlockingPortal, start_blocking_portal
from mcp import Client, StdioServerParameters

from harness.project import PROGRAM, Project


@dataclass(frozen=True)
class Agent:
    """Calls the server's tools from ordinary, blocking code."""

    client: Client
    portal: BlockingPortal
    project: Project

    def start(self, tool: str, arguments: dict[str, Any], **options: Any) -> Any:
        """The future of a call. Cancelling it cancels the call."""
        return self.portal.start_task_soon(
            partial(self.client.call_tool, tool, arguments, **options)
        )

    def call(self, tool: str, **arguments: Any) -> Any:
        """The structured answer of `tool`. Unless the call says, its deadline is far off."""
        result = self.start(tool, {"seconds": 300} | arguments).result()
        if result.is_error != ("error" in result.structured_content):
            raise AssertionError(f"an error is not marked as one: {result}")
        return result.structured_content

    def workers(self) -> list[psutil.Process]:
        """The server's Lean workers."""
        found = []
        for child in psutil.Process().children(recursive=True):
            with suppress(psutil.NoSuchProcess):
                is_worker = child.name().startswith("interesting-se")
                is_alive = child.status() != psutil.STATUS_ZOMBIE
                if is_worker and is_alive and child.cwd() == str(self.project.root):
                    found.append(child)
        return found

    def crash_workers(self, above_megabytes: int) -> None:
        """Ends each worker with more private memory, as a crash would but with no core dump."""
        for worker in self.workers():
            with suppress(psutil.NoSuchProcess):
                memory = worker.memory_info()
                if memory.rss - memory.shared > above_megabytes << 20:
                    worker.send_signal(signal.SIGUSR2)


@contextmanager
def connect(project: Project, *options: str, mode: str = "auto") -> Iterator[Agent]:
    """Starts a server in `project`. `mode` is how the client chooses the protocol's version."""
    server = StdioServerParameters(
        command=str(PROGRAM), args=["mcp", *options], env=project.environment, cwd=project.root
    )
    with (
        start_blocking_portal() as portal,
        portal.wrap_async_context_manager(Client(server, mode=mode)) as client,
    ):
        yield Agent(client, portal, project)
