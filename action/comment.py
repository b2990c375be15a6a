"""Keeps one comment on a pull request up to date, from a `workflow_run` job.

The pull request's code made the saved review. So GitHub alone says which pull request is meant, and
the program words the comment anew, with all that it takes from the review as inert text.
"""

import json
import os
import subprocess
import sys
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from typing import Any
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import Request, urlopen

MARKER = "<!-- interesting review -->\n"
AUTHOR = "github-actions[bot]"
PER_PAGE = 100
TIMEOUT = 60


def call(method: str, path: str, body: object = None) -> Any:
    address = f"{os.environ['GITHUB_API_URL']}/repos/{os.environ['GITHUB_REPOSITORY']}/{path}"
    headers = {"Accept": "application/vnd.github+json", "Content-Type": "application/json"}
    data = None if body is None else json.dumps(body).encode()
    request = Request(address, data, headers, method=method)
    request.add_unredirected_header("Authorization", f"Bearer {os.environ['GH_TOKEN']}")
    try:
        with urlopen(request, timeout=TIMEOUT) as response:
            return json.load(response)
    except OSError as error:
        is_refused = isinstance(error, HTTPError) and error.code in (401, 403, 404)
        fix = " Give this job `pull-requests: write`." if is_refused else ""
        sys.exit(f"interesting: {method} {path} failed: {error}.{fix}")


def listed(path: str, **query: str) -> Iterator[Any]:
    for page in count(1):
        items = call("GET", f"{path}?{urlencode(query | {'per_page': PER_PAGE, 'page': page})}")
        yield from items
        if len(items) < PER_PAGE:
            return


def pull_requests(run: Any) -> list[int]:
    """Those that still end at the commit that was built. The event lists none for a fork."""
    fork = run["head_repository"]
    head = f"{fork['owner']['login']}:{run['head_branch']}"
    return [
        pull["number"]
        for pull in listed("pulls", state="open", head=head)
        if pull["head"]["sha"] == run["head_sha"]
        and (pull["head"]["repo"] or {}).get("id") == fork["id"]
    ]


def render(review: Path, commit: str) -> str:
    sources = f"{os.environ['GITHUB_SERVER_URL']}/{os.environ['GITHUB_REPOSITORY']}/blob/{commit}"
    options = ["--from", str(review), "--format", "markdown", "--source-url", sources]
    result = subprocess.run([os.environ["PROGRAM"], "review", *options], stdout=subprocess.PIPE)
    if result.returncode != 0:
        sys.exit(result.returncode)
    return f"{MARKER}{result.stdout.decode()}\n<sub>As the build of {commit} reported it.</sub>\n"


def main() -> str:
    run = json.loads(Path(os.environ["GITHUB_EVENT_PATH"]).read_bytes())["workflow_run"]
    review = Path(os.environ["REVIEW"])
    if run["event"] != "pull_request" or not review.is_file():
        return "That run left no review of a pull request."
    body = render(review, run["head_sha"])
    numbers = pull_requests(run)
    if len(numbers) != 1:
        return f"{len(numbers)} open pull requests end at that commit, so there is no comment."
    comments = f"issues/{numbers[0]}/comments"
    for comment in listed(comments):
        if (comment["user"] or {}).get("login") == AUTHOR and comment["body"].startswith(MARKER):
            call("PATCH", f"issues/comments/{comment['id']}", {"body": body})
            return "Updated the comment."
    found = json.loads(review.read_bytes())
    if not any(found[part] for part in ["theorems", "removed", "findings"]):
        return "No theorem changed, so there is no comment."
    call("POST", comments, {"body": body})
    return "Wrote the comment."


if __name__ == "__main__":
    print(main())
