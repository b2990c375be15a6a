"""`hardness` and its embedders, outside any Lake project."""

import csv
import json
import os
import random
import socket
import subprocess
import threading
from collections import Counter
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from importlib.util import find_spec
from pathlib import Path

import pytest

from harness.chat import KEY
from harness.project import CHECKOUT, PROGRAM, TIMEOUT

FIXTURES = CHECKOUT / "tests/fixtures/hardness"
RUNTIME = next(Path(find_spec("onnxruntime").origin).parent.glob("capi/libonnxruntime.*"))
COMMIT = "751bff37182d3f1213fa05d7196b954e230abad9"
MODEL = f"hub/models--Xenova--all-MiniLM-L6-v2/snapshots/{COMMIT}"
TWINS = "There are infinitely many twin primes."


@pytest.fixture
def run(tmp_path):
    def run(*args, status=0, input=None, **variables):
        ours = ("INTERESTING_", "HF_")
        environment = {k: v for k, v in os.environ.items() if not k.startswith(ours)}
        environment |= {"XDG_CACHE_HOME": str(tmp_path / "cache"), "ORT_DYLIB_PATH": str(RUNTIME)}
        result = subprocess.run(
            [PROGRAM, "hardness", *args],
            cwd=tmp_path,
            env=environment | variables,
            input=input,
            capture_output=True,
            text=True,
            timeout=TIMEOUT,
        )
        assert result.returncode == status, result.stderr
        return result

    return run


@contextmanager
def serving(answer):
    """A URL on loopback. `answer(request)` gives the status, the headers and the body."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.body = json.loads(self.rfile.read(int(self.headers["Content-Length"] or 0)) or "0")
            status, headers, body = answer(self)
            self.send_response(status)
            for name, value in {"Content-Length": len(body), **headers}.items():
                self.send_header(name, value)
            self.send_header("Connection", "close")
            self.end_headers()
            self.wfile.write(body)

        do_POST = do_GET

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


def endpoint(url, **more):
    settings = {"URL": f"{url}/v1", "MODEL": "words", "KEY": KEY, **more}
    return {f"INTERESTING_EMBEDDINGS_{name}": value for name, value in settings.items()}


def embeddings(request, change=lambda data: data):
    """Bags of words, in reverse order."""

    def vector(text):
        places = Counter(random.Random(word).randrange(128) for word in set(text.split()))
        return [places[place] for place in range(128)]

    data = [{"index": i, "embedding": vector(t)} for i, t in enumerate(request.body["input"])]
    return 200, {}, json.dumps({"data": change(data[::-1])}).encode()


@pytest.fixture(scope="module")
def minilm():
    """The real model's folder, and what it makes of the labelled texts."""
    cache = CHECKOUT / ".tools/cache"
    environment = {k: v for k, v in os.environ.items() if not k.startswith("INTERESTING_")}
    environment |= {"HF_HOME": str(cache / "huggingface"), "ORT_DYLIB_PATH": str(RUNTIME)}
    environment["XDG_CACHE_HOME"] = str(cache / "none")
    command = [PROGRAM, "hardness", FIXTURES / "domain.jsonl", "--format", "json"]
    output = subprocess.check_output(command, env=environment, timeout=TIMEOUT)
    return cache / "huggingface" / MODEL, {
        one["id"]: one for one in json.loads(output)["conjectures"]
    }


def test_the_references_need_no_model(run, tmp_path):
    ours = json.loads(run("--format", "json").stdout)
    published = csv.DictReader((FIXTURES / "reference.csv").read_text().splitlines())
    assert (ours["schema"], ours["conjectures"]) == (1, [])
    for one, row in zip(ours["reference"], published, strict=True):
        theirs = [float(row["d2"]), float(row["upsilon"])]
        assert (one["name"], [one["d2"], one["upsilon"]]) == (
            row["name"],
            pytest.approx(theirs, abs=1e-3),
        )
    (tmp_path / "own.csv").write_text(run("--format", "csv").stdout)
    assert run("--reference", "own.csv").stdout == run().stdout
    assert not (tmp_path / "cache").exists()


def test_minilm_places_primes_and_flags_the_rest(minilm):
    _, scored = minilm
    tally = Counter((id.split()[0], one["domain"]) for id, one in scored.items())
    assert (tally["primes", "out"], scored["other 1"]["in_domain"]) == (0, False)
    assert tally["primes", "in"] >= 35
    assert tally["mathematics", "out"] >= 40
    assert tally["other", "out"] >= 25
    assert scored["primes 10"]["closest"] == "Riemann Hypothesis"
    assert scored["primes 25"]["closest"] == "Chowla's Conjecture"
    assert all((one["batch"] is not None) == one["in_domain"] for one in scored.values())


def test_a_folder_on_the_embedded_engine_agrees(run, minilm):
    folder, scored = minilm
    alone = scored["primes 3"]
    options = ["--embedder", folder, "--provider", "embedded", "--format", "json"]
    result = json.loads(run("--statement", alone["statement"], *options).stdout)
    assert result["embedder"] == "all-MiniLM-L6-v2"
    assert result["conjectures"][0]["theta"] == pytest.approx(alone["theta"], abs=1e-3)
    assert "tokenizer.json" in run("--statement", TWINS, "--embedder", ".", status=1).stderr


def test_a_damaged_file_is_fetched_once_more(run, minilm, tmp_path):
    cache, paths = tmp_path / "cache/huggingface" / MODEL, []
    cache.mkdir(parents=True)
    (cache / "onnx").symlink_to(minilm[0] / "onnx")
    (cache / "tokenizer.json").write_text("{")

    def hub(request):
        paths.append((request.path, request.headers["Authorization"]))
        if len(paths) <= 2:
            return (200, {}, b"a newer file") if "main" in request.path else (503, {}, b"")
        if request.path != "/cdn":
            return 302, {"Location": "/cdn"}, b""
        return 200, {}, (minilm[0] / "tokenizer.json").read_bytes()

    with serving(hub) as url:
        assert "Twin Prime" in run("--statement", TWINS, HF_ENDPOINT=url, HF_TOKEN=KEY).stdout
    pinned = f"/Xenova/all-MiniLM-L6-v2/resolve/{COMMIT}/tokenizer.json"
    asked = [pinned.replace(COMMIT, "main"), pinned, pinned]
    assert paths == [(path, f"Bearer {KEY}") for path in asked] + [("/cdn", None)]
    assert (cache / "tokenizer.json").read_bytes() == (minilm[0] / "tokenizer.json").read_bytes()


def test_offline_only_a_stored_model_is_used(run, minilm, tmp_path):
    asked = []
    with serving(asked.append) as url:
        offline = {"HF_HUB_OFFLINE": "1", "HF_ENDPOINT": url}
        assert "HF_HUB_OFFLINE is set" in run("--statement", TWINS, status=1, **offline).stderr
        home = str(minilm[0].parents[3])
        assert "Twin Prime" in run("--statement", TWINS, HF_HOME=home, **offline).stdout
        # Where the first release kept it.
        (tmp_path / "cache/interesting").mkdir(parents=True)
        (tmp_path / "cache/interesting/all-MiniLM-L6-v2").symlink_to(minilm[0])
        assert "Twin Prime" in run("--statement", TWINS, **offline).stdout
    assert asked == []


@pytest.mark.parametrize(
    ("response", "words"),
    [
        ((404, {}, b""), "answered 404"),
        ((200, {"Content-Length": 711_661}, b"{"), "broke off"),
        ((200, {}, b"x" * 711_661), "checksum is wrong"),
    ],
    ids=["missing", "cut", "changed"],
)
def test_a_broken_download_leaves_nothing(run, tmp_path, response, words):
    with serving(lambda _: response) as url:
        assert words in run("--statement", TWINS, status=1, HF_ENDPOINT=url).stderr
    assert not list(tmp_path.iterdir())


def test_no_network(run):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{closed.getsockname()[1]}"
        error = run("--statement", TWINS, status=1, HF_ENDPOINT=url).stderr
    assert f"from {url}: no connection" in error
    assert "--embedder" in error


@pytest.mark.parametrize(
    ("content", "cause"), [(None, "cannot be read"), ("no PEM", "has no certificate")]
)
def test_a_bad_file_of_certificates_is_an_error_only_for_https(run, tmp_path, content, cause):
    roots = tmp_path / "roots.pem"
    if content:
        roots.write_text(content)
    with serving(embeddings) as url:
        run("--statement", TWINS, SSL_CERT_FILE=str(roots), **endpoint(url))
        https = url.replace("http:", "https:")
        for variables in [endpoint(https), {"HF_ENDPOINT": https}]:
            result = run("--statement", TWINS, status=1, SSL_CERT_FILE=str(roots), **variables)
            assert f"SSL_CERT_FILE names {roots}, which {cause}" in result.stderr


def test_nothing_to_score_is_said_before_any_download(run, tmp_path):
    assert "statement is empty" in run("--statement", " ", status=1).stderr
    assert "has no statements" in run("-", input="[]", status=1).stderr
    assert "at least 8" in run("--reference", "-", input="- one", status=1).stderr
    assert not list(tmp_path.iterdir())


def test_prose_that_is_not_scored_is_reported(run):
    notes = "A preface,\nwrapped.\n\n**Conjecture 1.** Primes are odd.\n\nAn afterthought."
    with serving(embeddings) as url:
        result = run("-", "--format=json", input=notes, **endpoint(url))
    assert "in no statement, and are not scored: 1–2, 6." in result.stderr
    passages = json.loads(result.stdout)["left_out"]
    assert [(p["first_line"], p["last_line"]) for p in passages] == [(1, 2), (6, 6)]


def test_an_endpoint_is_retried_and_a_bad_row_spoils_no_other(run):
    seen = []

    def busy_at_first(request):
        seen.append((request.path, request.headers["Authorization"], request.body["model"]))
        return (429, {"Retry-After": 0}, b"") if len(seen) == 1 else embeddings(request)

    known = json.loads(run("--format", "json").stdout)["reference"][0]
    rows = [{"id": "blank", "statement": ""}, {"id": "=1\x1b[2J", "statement": known["statement"]}]
    with serving(busy_at_first) as url:
        options = {"input": json.dumps(rows), "status": 1, **endpoint(url)}
        result, table = run("-", "--format", "csv", **options), run("-", **options).stdout
    assert "item 1 (`blank`): its statement is empty" in result.stderr
    [row] = csv.DictReader(result.stdout.splitlines())
    assert (row["id"], row["closest"]) == ("'=1\x1b[2J", known["name"])
    assert float(row["d2"]) == pytest.approx(known["d2"], abs=0.1)
    assert "\x1b" not in table
    assert set(seen) == {("/v1/embeddings", f"Bearer {KEY}", "words")}


@pytest.mark.parametrize(
    ("answer", "more", "words"),
    [
        (lambda _: (401, {}, KEY.encode()), {}, "Check INTERESTING_EMBEDDINGS_KEY"),
        (lambda _: (200, {}, KEY.encode()), {}, "no list of embeddings"),
        (lambda request: embeddings(request, lambda data: data[1:]), {}, "not one vector for each"),
        (lambda r: embeddings(r, lambda data: [{"embedding": [0]} for _ in data]), {}, "are zero"),
        (embeddings, {"REQUESTS": "1"}, "Raise INTERESTING_EMBEDDINGS_REQUESTS"),
    ],
)
def test_an_endpoints_failure_is_named_without_its_key(run, answer, more, words):
    with serving(answer) as url:
        error = run("--statement", TWINS, status=1, **endpoint(url, **more)).stderr
    assert words in error
    assert KEY not in error
