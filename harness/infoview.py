"""The real infoview, `@leanprover/infoview`, in a browser page and wired to an `Editor`.

It is the version in web/package.json. To test another, build `lean4-infoview` in a checkout of
vscode-lean4, and set `INFOVIEW_DIST` to its `dist` folder.
"""

import os
from pathlib import Path

from playwright.sync_api import Page, Route

from harness.editor import Editor
from harness.project import CHECKOUT

INSTALLED = CHECKOUT / "web/node_modules/@leanprover/infoview/dist"
BUNDLE = Path(os.environ.get("INFOVIEW_DIST", INSTALLED))
ORIGIN = "http://localhost/"


def serve(route: Route) -> None:
    name = route.request.url.removeprefix(ORIGIN).partition("?")[0]
    if not (BUNDLE / name).exists():
        name = name.replace(".production.min.", ".development.")
    route.fulfill(path=BUNDLE / name if name else Path(__file__).with_suffix(".html"))


class Infoview:
    def __init__(self, page: Page, editor: Editor) -> None:
        self.page, self.editor = page, editor
        page.route(f"{ORIGIN}**", serve)
        page.expose_function("request", lambda method, params: editor.reply(method, params))
        page.expose_function("applyEdit", lambda edit: editor.apply(edit).version)
        page.goto(ORIGIN)
        # The infoview misses what it is told before it listens.
        started = """result => {
            window.api?.serverRestarted(result);
            return /^(?!.*Waiting for Lean).+/s.test(document.body.innerText);
        }"""
        page.wait_for_function(started, arg=editor.initialized, polling=50)
        page.evaluate("place => api.initialize(place)", self._place(0, 0))

    def _place(self, line: int, character: int) -> object:
        position = {"line": line, "character": character}
        return {"uri": self.editor.uri, "range": {"start": position, "end": position}}

    def look_at(self, line: int, character: int = 1) -> None:
        """Moves the cursor, once the file is elaborated."""
        self.editor.messages()
        self.glance_at(line, character)

    def glance_at(self, line: int, character: int = 1) -> None:
        """Moves the cursor at once."""
        self.page.evaluate(
            "params => api.gotServerNotification('textDocument/publishDiagnostics', params)",
            {"uri": self.editor.uri, "diagnostics": self.editor.diagnostics},
        )
        self.page.evaluate(
            "place => api.changedCursorLocation(place)", self._place(line, character)
        )
