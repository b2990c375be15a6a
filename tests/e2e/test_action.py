"""The two GitHub actions: their steps, and their posting against a stand-in for the API."""

import json
import re
import shutil
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qs, urlsplit

import pytest

from harness.project import CHECKOUT, PROGRAM

SHA = "a" * 40
FORK = {"id": 2, "owner": {"login": "fork"}}
RUN = {"event": "pull_request", "head_sha": SHA, "head_branch": "a&b", "head_repository": FORK}
GITHUB = {"GITHUB_SERVER_URL": "https://github.test", "GITHUB_REPOSITORY": "home/library"}


@pytest.fixture(scope="module")
def project(make_once):
    project = make_once({"A.lean": ""}).commit()
    project.write("A.lean", "theorem gap : 1 = 2 := sorry")
    return project.build()


@pytest.fixture
def steps(project, tmp_path):
    def run(*command, status=0, **variables):
        files = {
            f"GITHUB_{name}": str(tmp_path / name)
            for name in ["OUTPUT", "STEP_SUMMARY", "EVENT_PATH"]
        }
        runner = {"RUNNER_TEMP": str(tmp_path), "PROGRAM": str(PROGRAM), **GITHUB, **files}
        return project.run(*command, status=status, env=project.environment | runner | variables)

    return run


def output(tmp_path, name):
    return re.findall(f"{name}=(.*)", (tmp_path / "OUTPUT").read_text())[-1]


def test_a_failed_gate_still_annotates_and_saves(steps, tmp_path):
    inputs = {"BASE": "main", "MODULES": "", "FAIL_ON": ""}
    assert steps(CHECKOUT / "action/review", **inputs).stdout.startswith("::warning file=A.lean,")
    inputs |= {"MODULES": "A\nA", "FAIL_ON": "duplicate, sorry"}
    assert steps(CHECKOUT / "action/review", status=1, **inputs).stdout.startswith("::error file=")
    assert (
        "[`gap`](https://github.test/home/library/blob/" in (tmp_path / "STEP_SUMMARY").read_text()
    )
    with open(output(tmp_path, "saved")) as saved:
        assert json.load(saved)["theorems"][0]["name"] == "gap"


def test_the_install_step_takes_the_releases_archive(project, steps, tmp_path):
    gh = tmp_path / "gh"
    program = "bin/interesting $(ls lib/*interesting_core*)"
    gh.write_text(
        f'#!/bin/sh\necho "$@"; here=$PWD; cd "$BUILD"; tar czf "$here/a.tar.gz" {program}'
    )
    gh.chmod(0o755)
    variables = {
        "PATH": f"{tmp_path}:{project.environment['PATH']}",
        "BUILD": str(PROGRAM.parents[1]),
    }
    variables |= {"RUNNER_OS": "Linux", "RUNNER_ARCH": "X64", "TAG": "v1", "REPOSITORY": "a/b"}
    asked = steps(CHECKOUT / "action/install", **variables).stdout
    assert asked == "release download v1 --repo a/b --pattern interesting-x86_64-*linux*.tar.gz\n"
    assert project.run(output(tmp_path, "program"), "--version").stdout.startswith("interesting 0.")


def test_the_example_workflows_fit_the_actions(project, tmp_path):
    shutil.copytree(CHECKOUT / "comment", tmp_path / "comment")
    shutil.copy(CHECKOUT / "action.yml", tmp_path)
    (tmp_path / ".github/workflows").mkdir(parents=True)
    project.git("init", str(tmp_path))
    for example in (CHECKOUT / "docs/workflows").iterdir():
        local = re.sub(r"OWNER/interesting/?(\w*)@\S+", r"./\1", example.read_text())
        (workflow := tmp_path / ".github/workflows" / example.name).write_text(local)
        assert project.run("actionlint", workflow).stdout == ""
        workflow.write_text(local + "          no-such-input: x\n")
        project.run("actionlint", workflow, status=1)


class Api(BaseHTTPRequestHandler):
    def answer(self):
        state, address = self.server, urlsplit(self.path)
        query = {key: value for key, [value] in parse_qs(address.query).items()}
        body = json.loads(self.rfile.read(int(self.headers.get("Content-Length", 0))) or "{}")
        status, reply = 200, {}
        match self.command, address.path.removeprefix("/repos/home/library/").split("/"):
            case _ if self.headers["Authorization"] != "Bearer right":
                status = 403
            case "GET", ["pulls"] if query["head"] == "fork:a&b":
                reply = [{"number": 7, "head": {"sha": state.head, "repo": FORK}}]
            case "GET", ["issues", "7", "comments"]:
                size, page = int(query["per_page"]), int(query["page"])
                reply = state.comments[size * (page - 1) : size * page]
            case "POST", ["issues", "7", "comments"]:
                user = {"login": "github-actions[bot]"}
                state.comments.append({"id": len(state.comments), "user": user, **body})
            case "PATCH", ["issues", "comments", number]:
                state.comments[int(number)] |= body
            case _:
                status = 404
        self.send_response(status)
        self.end_headers()
        self.wfile.write(json.dumps(reply).encode())

    do_GET = do_POST = do_PATCH = answer


@pytest.fixture
def api():
    with HTTPServer(("127.0.0.1", 0), Api) as server:
        server.head, server.comments = SHA, []
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture(scope="module")
def review(project):
    return project.json("review", "--base", "main")


@pytest.fixture
def comment(steps, api, tmp_path):
    def run(review, status=0, token="right"):
        (tmp_path / "EVENT_PATH").write_text(json.dumps({"workflow_run": RUN}))
        (tmp_path / "review.json").write_text(json.dumps(review))
        variables = {"GITHUB_API_URL": f"http://127.0.0.1:{api.server_port}", "no_proxy": "*"}
        variables |= {"REVIEW": str(tmp_path / "review.json"), "GH_TOKEN": token}
        return steps(
            sys.executable, "-I", CHECKOUT / "action/comment.py", status=status, **variables
        )

    return run


def test_one_comment_is_kept_up_to_date(api, comment, review):
    imitation = {"user": {"login": "stranger"}, "body": "<!-- interesting review -->\n"}
    api.comments += [{"id": number, **imitation} for number in range(150)]
    nothing = review | {"theorems": [], "findings": []}
    comment(nothing)
    assert len(api.comments) == 150
    comment(review)
    assert (
        f"[`gap`](https://github.test/home/library/blob/{SHA}/A.lean#L1)"
        in api.comments[150]["body"]
    )
    comment(nothing)
    assert "0 theorems added" in api.comments[150]["body"]
    assert [c["body"] for c in api.comments[:-1]] == [imitation["body"]] * 150


def test_a_run_that_is_out_of_date_says_nothing(api, comment, review):
    api.head = "b" * 40
    assert "no comment" in comment(review).stdout
    assert api.comments == []


def test_a_forged_review_chooses_only_names_and_numbers(api, comment, review):
    forged = json.loads(
        json.dumps(review).replace('"gap"', '"`@all <img>"').replace("A.lean", "../../x")
    )
    comment(forged | {"body": "@all", "number": 8, "warnings": ["[link](https://elsewhere.test)"]})
    [posted] = api.comments
    assert not re.search(r"@all|<img|\]\(", posted["body"])
    assert "is no output of `review --format json`" in comment({"schema": 1}, status=1).stderr
    assert api.comments == [posted]


def test_a_token_that_cannot_write(comment, review):
    assert "`pull-requests: write`" in comment(review, status=1, token="wrong").stderr
