"""A new user's first steps: from source, from a release's archive, and with no `require` at all."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from conftest import sources

from harness.chat import Endpoint, proposed
from harness.editor import Editor
from harness.project import CHECKOUT, PROGRAM, Project

USE = """import Interesting
import Peano
open N
theorem mine (a : N) : add z a = add a z := by
  {}
#interesting mine
"""
SHORT, LONG = USE.format("rw [z_add, add_z]"), USE.format("skip\n  exact add_comm z a")
ASK = """import Interesting
def double (n : Nat) := n + n
set_option interesting.seconds 5 in
#suggest_conjectures double
"""
FILES = sources("peano") | {"Use.lean": SHORT}


def repository(origin):
    """The working tree as a git repository, and the start of the lines that require it."""
    git = ["git", f"--git-dir={origin}", "-c", "user.name=test", "-c", "user.email=test@localhost"]
    subprocess.run(["git", "init", "-q", "--bare", "-b", "main", origin], check=True)
    for command in [["add", "-A"], ["commit", "-qm", "Working tree"]]:
        subprocess.run([*git, f"--work-tree={CHECKOUT}", *command], cwd=CHECKOUT, check=True)
    return f'[[require]]\nname = "interesting"\ngit = "{origin.as_uri()}"\n'


@pytest.fixture
def without_cargo(tmp_path):
    """An environment with every program on PATH but Rust's."""
    (folder := tmp_path / "bin").mkdir()
    path = []
    for entry in os.get_exec_path():
        if not shutil.which("cargo", path=entry):
            path.append(entry)
            continue
        for program in Path(entry).iterdir():
            if (
                not program.name.startswith(("cargo", "rust"))
                and not (folder / program.name).is_symlink()
            ):
                (folder / program.name).symlink_to(program)
    return os.environ | {"PATH": os.pathsep.join([*path, str(folder)])}


def proof_lines(message):
    return int(re.search(r"V = (\d+) proof line", message)[1])


def recompiled(package, file, addition):
    """The crates that cargo compiles again after `addition` is appended to `file`."""
    with (package / file).open("a") as source:
        source.write(addition)
    build = ["cargo", "build", "--release", "--locked", "--lib", "--target-dir=.lake/cargo"]
    log = subprocess.run(build, cwd=package, check=True, capture_output=True, text=True).stderr
    return re.findall(r"Compiling (\S+)", log)


def test_from_require_to_scores(tmp_path, without_cargo):
    project = Project(
        tmp_path / "my project", FILES, repository(tmp_path / "origin") + 'rev = "main"\n'
    )
    refusal = project.run("lake", "build", "interesting/editor", status=1, env=without_cargo).stdout
    assert "Install Rust 1.94 or later from https://rustup.rs" in refusal
    # Cargo finds its work done, if the clone has every source and none looks newer.
    package = project.root / ".lake/packages/interesting"
    for path in package.rglob("*"):
        os.utime(path, (1, 1))
    shutil.copytree(CHECKOUT / ".lake/cargo", package / ".lake/cargo")
    # So does Lake for the Lean code.
    for folder in ["ir/Interesting", "lib/lean/Interesting"]:
        shutil.copytree(CHECKOUT / ".lake/build" / folder, package / ".lake/build" / folder)

    # Opening a file is all that it takes to build the package.
    with Editor(project) as editor:
        assert list(map(proof_lines, editor.open("Use.lean", SHORT).messages()[-1:])) == [6]
        assert list(map(proof_lines, editor.edit(LONG).messages()[-1:])) == [15]
    assert proof_lines(project.run("lake", "build", "Use").stdout) == 6
    assert proof_lines(project.run("lake", "env", "lean", "Use.lean").stdout) == 6

    # The first prediction has Lake build the predictor, even from within a build.
    programs = {path.name for path in package.glob(".lake/build/bin/*") if not path.suffix}
    assert programs == {"interesting-extract", "interesting-search"}
    project.write("Use.lean", SHORT + "#interesting (∀ a : N, add a a = a → a = z)\n")
    assert "predicted" in project.run("lake", "build", "Use").stdout
    assert not list(package.glob(".lake/build/lib/*interesting_core*"))

    # A search with a language model needs the program, and has Lake build it.
    project.write("Ask.lean", ASK)
    with Endpoint(lambda *_: proposed("∀ n : Nat, double n ≠ 7")) as endpoint:
        answer = project.run("lake", "lean", "Ask.lean", env=os.environ | endpoint.environment)
    assert endpoint.requests
    assert "double n ≠ 7" in answer.stdout
    assert "N.add_comm" in project.run("lake", "exe", "interesting", "score").stdout

    # An edit to the search, or to a help text, leaves the large crates and the cache as they are.
    versions = list(project.cache.iterdir())
    assert recompiled(package, "lean/Interesting/Prove/Rules/Induction.lean", "-- An edit.\n") == [
        "interesting"
    ]
    assert recompiled(package, "rust/cli/src/command.rs", "// An edit.\n") == [
        "interesting-cli",
        "interesting",
    ]
    project.run("lake", "exe", "interesting", "score")
    assert list(project.cache.iterdir()) == versions


def test_a_releases_archive_needs_no_cargo(tmp_path, without_cargo):
    origin = tmp_path / "origin"
    project = Project(tmp_path / "my project", FILES, repository(origin) + 'rev = "v0.1.0"\n')
    project.git("-C", str(origin), "tag", "v0.1.0")
    (release := origin / "releases/download/v0.1.0").mkdir(parents=True)
    target = project.run("lean", "--stdin", input="#eval IO.print System.Platform.target").stdout
    project.run("lake", "--dir", CHECKOUT, "pack", release / f"interesting-{target.strip()}.tar.gz")

    log = project.run("lake", "build", "Use", env=without_cargo).stdout
    assert proof_lines(log) == 6
    assert "Built Interesting" not in log
    assert (
        "N.add_comm" in project.run("lake", "exe", "interesting", "score", env=without_cargo).stdout
    )
    assert (
        proof_lines(project.run("lake", "env", "lean", "Use.lean", env=without_cargo).stdout) == 6
    )


@pytest.fixture
def installed(tmp_path):
    """The program and its core, with no extractor that fits any Lean."""
    for file in [PROGRAM, *PROGRAM.parents[1].glob("lib/*interesting_core*")]:
        (tmp_path / file.parent.name).mkdir(exist_ok=True)
        shutil.copy(file, tmp_path / file.parent.name)
    return tmp_path / "bin/interesting"


def test_the_program_alone_builds_its_extractor_with_the_projects_lake(make, installed, peano):
    project = make({"Peano.lean": ""}, requires="").build().commit()
    project.write("Peano.lean", FILES["Peano.lean"])
    project.build().commit()
    assert project.run(installed, "score").stdout == peano.cli("score").stdout
    review = project.run(installed, "review", "--base", "HEAD~")
    assert "7 theorems added" in review.stdout
    assert "the worker is not yet built" in review.stderr
    assert "N.add_comm" in project.run(installed, "report", "--out", "-").stdout
    assert project.git("status", "--porcelain") == ""
    assert len(list((project.root / ".lake/interesting-extract").iterdir())) == 1


def test_a_lean_that_cannot_build_the_extractor(tmp_path, installed):
    project = Project(tmp_path / "user", {"A.lean": ""}, requires="").build()
    future = tmp_path / "future"
    (future / "bin").mkdir(parents=True)
    (future / "lib").symlink_to(Path(project.environment["LEAN_SYSROOT"]) / "lib")
    for name, script in {"lean": "echo 4.99.0", "lake": "echo error: no such API; exit 1"}.items():
        (future / "bin" / name).write_text(f"#!/bin/sh\n{script}\n")
        (future / "bin" / name).chmod(0o755)
    search = f"{project.root}/.lake/build/lib/lean:{future}/lib/lean"
    environment = project.environment | {"LEAN_PATH": search, "LEAN_GITHASH": "f" * 40}
    refusal = project.run(installed, "score", status=1, env=environment).stderr
    assert re.search(r"uses Lean 4\.99\.0.*made for Lean 4\.33\.0.*no such API", refusal, re.DOTALL)


def test_an_unknown_ilean_version(make):
    project = make({"A.lean": "theorem t : True := trivial"}).build()
    ilean = project.root / ".lake/build/lib/lean/A.ilean"
    ilean.write_text(ilean.read_text().replace('"version":5', '"version":6'))
    assert "version 6, and this release of interesting reads version 5" in project.error("score")


def test_a_users_executable_runs_without_lake(make):
    project = make({"A.lean": 'import Interesting\ndef main := IO.println "ran"\n'})
    with (project.root / "lakefile.toml").open("a") as lakefile:
        lakefile.write('[[lean_exe]]\nname = "program"\nroot = "A"\n')
    assert project.build("program").run(".lake/build/bin/program").stdout == "ran\n"


def test_an_older_lean_keeps_its_toolchain_and_is_told_why_nothing_builds(tmp_path):
    """This Lean stands in for an older one, once the package's oldest version is raised."""
    files = {"A.lean": "", "Use.lean": "import Interesting\n"}
    project = Project(tmp_path / "user", files, repository(tmp_path / "origin") + 'rev = "main"\n')
    project.write("lean-toolchain", older := "leanprover/lean4:v4.30.0\n")
    project.run("lake", "update")
    assert (project.root / "lean-toolchain").read_text() == older
    lakefile = project.root / ".lake/packages/interesting/lakefile.lean"
    lakefile.write_text(
        re.sub(r"(oldestMinorVersion : Nat :=) \d+", r"\1 99", lakefile.read_text())
    )
    log = project.build("A").run("lake", "build", "Use", status=1).stdout
    assert [line[:45] for line in log.splitlines() if line.startswith("error: ")] == [
        "error: interesting needs Lean 4.99 or later, "
    ]


def test_modules_that_are_only_in_lakes_artifact_cache(make, tmp_path):
    project = make({"A.lean": "theorem t : True := trivial"}, requires="")
    env = os.environ | {"LAKE_ARTIFACT_CACHE": "true", "LAKE_CACHE_DIR": str(tmp_path / "cache")}
    for _ in range(2):
        shutil.rmtree(project.root / ".lake/build", ignore_errors=True)
        project.run("lake", "build", env=env)
    assert "Set LAKE_RESTORE_ARTIFACTS=true" in project.error("score")
    project.run("lake", "build", env=env | {"LAKE_RESTORE_ARTIFACTS": "true"})
    assert list(project.scores()) == ["t"]


def test_lake_is_asked_again_only_after_a_change_to_the_configuration(make, tmp_path):
    project = make({"A.lean": "theorem t : True := trivial"}, requires="").build()
    (lake := tmp_path / "lake").write_text(
        f'#!/bin/sh\necho >> "{tmp_path}/calls"\nexec lake "$@"\n'
    )
    lake.chmod(0o755)

    def calls(*args):
        (tmp_path / "calls").write_text("")
        output = project.run(PROGRAM, "score", *args, env=os.environ | {"LAKE": str(lake)}).stdout
        assert "1 theorem of A" in output
        return len((tmp_path / "calls").read_text())

    assert [calls(), calls(), calls("--no-cache")] == [1, 0, 1]
    lakefile = project.root / "lakefile.toml"
    lakefile.write_text('buildDir = "elsewhere"\n' + lakefile.read_text())
    shutil.rmtree(project.build().root / ".lake/build")
    assert [calls(), calls()] == [1, 0]
