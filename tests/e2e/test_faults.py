"""Each fault ends in the right answer or a clear error."""

import json
import os
import resource
import shutil
import signal
import subprocess
import time

import pytest

from harness.project import BY_PATH, PROGRAM, Project

JSON = ["score", "Init", "--format", "json"]
BASE = "def f (n : Nat) := n\ntheorem base (n) : f n = n := rfl\n"
LONGER = "def f (n : Nat) := n + 0\ntheorem base (n) : f n = n := by\n  skip\n  rfl\n"
TOP = "theorem top : f 1 = 1 := base 1\n"


@pytest.fixture(scope="module")
def right(peano):
    return peano.cli(*JSON, "--no-cache").stdout


@pytest.fixture
def warm(make):
    return make({"A.lean": ""})


@pytest.fixture
def cold(tmp_path):
    return Project(tmp_path / "cold", {"A.lean": ""}, requires="")


@pytest.fixture
def chain(make):
    project = make({"A.lean": "import A.Base\n" + TOP, "A/Base.lean": BASE}).build()
    assert project.scores()["top"]["proof_lines"] == 2
    return project


@pytest.fixture
def downstream(make, tmp_path):
    Project(tmp_path / "up", {"Up.lean": BASE}, requires="")
    requires = BY_PATH + '[[require]]\nname = "up"\npath = "../up"\n'
    project = make({"A.lean": "import Up\n" + TOP}, requires=requires).build()
    assert project.scores()["top"]["proof_lines"] == 2
    return project


def files(project):
    return sorted(path for path in project.cache.rglob("*") if path.is_file())


def state(project):
    return {path: path.stat().st_mtime_ns for path in files(project)}


def flip(data):
    return data[: len(data) // 2] + bytes([data[len(data) // 2] ^ 1]) + data[len(data) // 2 + 1 :]


@pytest.mark.parametrize("damage", [lambda data: data[: len(data) // 16 * 8], lambda _: b"", flip])
def test_a_damaged_cache_is_mended(warm, right, damage):
    for path in files(warm):
        path.write_bytes(damage(path.read_bytes()))
    damaged = state(warm)
    assert warm.cli(*JSON).stdout == right
    mended = state(warm)
    assert warm.cli(*JSON).stdout == right
    assert damaged != mended == state(warm)


def test_another_versions_cache_is_not_read(warm, right):
    [version] = warm.cache.iterdir()
    version.rename(warm.cache / "0.0.1-0000000000000000")
    assert warm.cli(*JSON).stdout == right
    assert (version / "library-cited").exists()


def unwritten(result, right):
    found = json.loads(result.stdout)
    assert found["theorems"] == json.loads(right)["theorems"]
    assert "cannot write the cache" in result.stderr
    return found["warnings"][0]


def test_a_read_only_cache(cold, right):
    cold.cache.mkdir(parents=True, mode=0o555)
    # Root writes anywhere, unless it gives up that right.
    plain = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    result = cold.run(*plain, PROGRAM, *JSON, env=cold.environment)
    assert "Permission denied" in unwritten(result, right)


def limit_file_size(action):
    def limit():
        signal.signal(signal.SIGXFSZ, action)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_FSIZE, (1 << 21, 1 << 21))

    return limit


def test_a_disk_that_fills_up(cold, right):
    result = cold.cli(*JSON, preexec_fn=limit_file_size(signal.SIG_IGN))
    assert "File too large" in unwritten(result, right)
    assert not list(cold.cache.rglob(".*"))
    assert cold.cli(*JSON).stdout == right


def test_a_kill_in_the_middle_of_a_write(cold, right):
    cold.cli(*JSON, status=-signal.SIGXFSZ, preexec_fn=limit_file_size(signal.SIG_DFL))
    assert not list(cold.cache.rglob(".*"))
    assert cold.cli(*JSON).stdout == right


def test_processes_fill_the_cache_at_once(cold, right):
    processes = [cold.start(JSON) for _ in range(3)]
    assert [process.communicate() for process in processes] == [(right.encode(), b"")] * 3
    assert cold.cli(*JSON).stdout == right


def test_no_cache_touches_none(chain):
    before = state(chain)
    chain.write("A/Base.lean", LONGER)
    assert chain.build().scores("--no-cache")["top"]["proof_lines"] == 3
    assert state(chain) == before


def test_an_edit_extracts_only_what_it_changed(chain):
    before = state(chain)
    chain.write("A.lean", "import A.Base\n" + TOP + "theorem more : f 1 = 1 := top")
    assert chain.build().scores()["more"]["proof_lines"] == 3
    written = {path for path, _ in state(chain).items() - before.items()}
    assert [path.parent.name for path in written if path.name != "index"] == ["facts"]


def test_an_unbuilt_or_edited_module_is_named(chain):
    chain.write("A/New.lean", "")
    assert "not built: `A.New`. Run `lake build +A.New`." in chain.error("score", "A.New")
    chain.write("A/Base.lean", LONGER)
    assert "last build: `A.Base`. Run `lake build +A.Base`." in chain.error("score")
    chain.build("+A.Base")
    assert "last build: `A`. Run `lake build +A`." in chain.error("score")
    assert chain.build().scores()["top"]["proof_lines"] == 3


def test_an_edit_that_keeps_size_and_time_is_noticed(chain):
    source = chain.root / "A/Base.lean"
    os.utime(source, (time.time() - 60,) * 2)
    old = source.stat()
    chain.cli("score")
    source.write_text(BASE.replace("base", "bass"))
    os.utime(source, ns=(old.st_atime_ns, old.st_mtime_ns))
    assert "changed since the last build" in chain.error("score")


def test_a_renamed_and_then_deleted_module(chain):
    (chain.root / "A/Base.lean").rename(chain.root / "A/Moved.lean")
    assert "`A.Base` has no source any more" in chain.error("score")
    chain.write("A.lean", "import A.Moved\n" + TOP)
    assert chain.build().scores()["base"]["module"] == "A.Moved"
    (chain.root / "A/Moved.lean").unlink()
    chain.write("A.lean", "theorem alone : True := trivial")
    assert list(chain.build().scores()) == ["alone"]
    assert "has no source any more" in chain.error("score", "A.Moved")


def test_a_branch_switch(chain):
    chain.commit().git("switch", "-c", "long")
    chain.write("A/Base.lean", LONGER)
    chain.commit().build()
    for branch, lines in [("main", 2), ("long", 3), ("main", 2)]:
        chain.git("switch", branch)
        assert "changed since the last build" in chain.error("score")
        assert chain.build().scores()["top"]["proof_lines"] == lines


def test_an_upstream_definition_that_changes(downstream):
    before = downstream.scores()["top"]["description_length"]
    downstream.write("../up/Up.lean", BASE.replace(":= n\n", ":= (n)\n"))
    assert "changed since the last build: `Up`" in downstream.error("score")
    assert downstream.build().scores()["top"]["description_length"] == before + 2


def test_a_dependency_without_sources(downstream):
    (downstream.root / "../up/Up.lean").unlink()
    result = downstream.json("score")
    [top] = result["theorems"]
    assert (top["proof_lines"], top["approximate"]) == (2, True)
    assert result["warnings"][0].startswith("no source for `Up`")
    base = downstream.scores("Up")["base"]
    assert (base["statement_length"], base["file"]) == (len("(n : Nat) : f n = n"), None)


def test_a_dependency_without_ilean_files(downstream):
    next(downstream.root.parent.glob("up/.lake/**/Up.ilean")).unlink()
    assert "no .ilean file records the citations of `Up`" in downstream.error("score")
    assert downstream.scores("--premises", "term")["top"]["proof_lines"] == 2


def test_a_damaged_olean(chain):
    olean = chain.root / ".lake/build/lib/lean/A/Base.olean"
    for content in [olean.read_bytes()[:200], b"text"]:
        olean.write_bytes(content)
        assert "cannot read `A.Base`" in chain.error("score")


def test_deep_nesting(make):
    comment = "/- " * 10_000 + "-/ " * 10_000
    brackets = "(" * 10_000 + "True" + ")" * 10_000
    # Lean parses the brackets, and is spared the half minute that it would take to elaborate them.
    text = 'set_option maxRecDepth 1000000\nmacro "top% " term : term => `(True)\n'
    text += f"theorem t : {comment}top% {brackets} := by {comment}simp"
    deep = make({"A.lean": text}).build().scores()["t"]
    assert (deep["statement_length"], deep["own_lines"]) == (20_011, 1)


@pytest.mark.parametrize("form", ["table", "json", "csv"])
def test_output_piped_into_head(warm, form):
    process = warm.start(["score", "Init", "--all", "--format", form])
    head = subprocess.run(
        [shutil.which("head"), "-c", "10"], stdin=process.stdout, capture_output=True
    )
    process.stdout.close()
    assert (len(head.stdout), process.stderr.read()) == (10, b"")
    assert process.wait() in (0, -signal.SIGPIPE)
