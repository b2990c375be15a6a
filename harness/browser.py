"""The Chromium on PATH, or else Playwright's, with no network."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager

from playwright.sync_api import Page, sync_playwright

NAMES = ["chromium", "chromium-browser", "google-chrome"]


@contextmanager
def browse(width: int = 1280, height: int = 900) -> Iterator[Page]:
    """A page on which no script may fail."""
    program = next(filter(None, map(shutil.which, NAMES)), None)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=["--disable-quic"])
        page = browser.new_page(viewport={"width": width, "height": height}, offline=True)
        errors: list[str] = []
        page.on("pageerror", lambda error: errors.append(error.stack or error.message))
        yield page
        if errors:
            raise AssertionError("\n".join(errors))
