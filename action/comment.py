"""Keeps one comment on a pull request up to date, from a `workflow_run` job.

The saved review is untrusted, because the pull request's own code produced it. So this script asks
GitHub which pull request is meant, and has the program render the comment, which shows all text
from the review as code.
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


def call_api(method: str, path: str, body: object = None) -> Any:
    """Calls GitHub's API for this repository. Exits with a message if the request fails."""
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


def paginate(path: str, **query: str) -> Iterator[Any]:
    """The items on all pages of a list in GitHub's API."""
    for page in count(1):
        items = call_api("GET", f"{path}?{urlencode(query | {'per_page': PER_PAGE, 'page': page})}")
        yield from items
        if len(items) < PER_PAGE:
            return


def pull_requests(run: Any) -> list[int]:
    """The numbers of the open pull requests whose head is still the commit that `run` built.

    The event's own list of pull requests is empty for a fork, so this asks the API.
    """
    fork = run["head_repository"]
    head = f"{fork['owner']['login']}:{run['head_branch']}"
    return [
        pull["number"]
        for pull in paginate("pulls", state="open", head=head)
        if pull["head"]["sha"] == run["head_sha"]
        and (pull["head"]["repo"] or {}).get("id") == fork["id"]
    ]


def render(review: Path, commit: str) -> str:
    """The comment's Markdown for the saved `review`."""
    sources = f"{os.environ['GITHUB_SERVER_URL']}/{os.environ['GITHUB_REPOSITORY']}/blob/{commit}"
    options = ["--from", str(review), "--format", "markdown", "--source-url", sources]
    result = subprocess.run([os.environ["PROGRAM"], "review", *options], stdout=subprocess.PIPE)
    if result.returncode != 0:
        sys.exit(result.returncode)
    return f"{MARKER}{result.stdout.decode()}\n<sub>As the build of {commit} reported it.</sub>\n"


def main() -> str:
    """Writes or updates the comment if there should be one, and returns a line for the log."""
    run = json.loads(Path(os.environ["GITHUB_EVENT_PATH"]).read_bytes())["workflow_run"]
    review = Path(os.environ["REVIEW"])
    if run["event"] != "pull_request" or not review.is_file():
        return "That run left no review of a pull request."
    body = render(review, run["head_sha"])
    numbers = pull_requests(run)
    if len(numbers) != 1:
        return f"{len(numbers)} open pull requests end at that commit, so there is no comment."
    comments = f"issues/{numbers[0]}/comments"
    for comment in paginate(comments):
        if (comment["user"] or {}).get("login") == AUTHOR and comment["body"].startswith(MARKER):
            call_api("PATCH", f"issues/comments/{comment['id']}", {"body": body})
            return "Updated the comment."
    found = json.loads(review.read_bytes())
    if not any(found[part] for part in ["theorems", "removed", "findings"]):
        return "No theorem changed, so there is no comment."
    call_api("POST", comments, {"body": body})
    return "Wrote the comment."


if __name__ == "__main__":
    print(main())
