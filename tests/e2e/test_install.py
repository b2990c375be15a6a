"""A new user's first steps: one `require` by git URL, in a folder with a space in its name."""

import os
import re
import shutil
import subprocess

import pytest
from conftest import sources

from harness.editor import Editor
from harness.project import CHECKOUT, Project

USE = """import Interesting
import Peano
open N
theorem mine (a : N) : add z a = add a z := by
  {}
#interesting mine
"""
SHORT, LONG = USE.format("rw [z_add, add_z]"), USE.format("skip\n  exact add_comm z a")


@pytest.fixture(scope="module")
def require(tmp_path_factory):
    """The working tree as a git repository."""
    origin = tmp_path_factory.mktemp("origin")
    git = ["git", f"--git-dir={origin}", "-c", "user.name=test", "-c", "user.email=test@localhost"]
    subprocess.run(["git", "init", "-q", "--bare", "-b", "main", origin], check=True)
    for command in [["add", "-A"], ["commit", "-qm", "Working tree"]]:
        subprocess.run([*git, f"--work-tree={CHECKOUT}", *command], cwd=CHECKOUT, check=True)
    return f'[[require]]\nname = "interesting"\ngit = "{origin.as_uri()}"\nrev = "main"\n'


def proof_lines(message):
    return int(re.search(r"V = (\d+) proof line", message)[1])


def test_from_require_to_scores(tmp_path, require):
    project = Project(tmp_path / "my project", sources("peano") | {"Use.lean": SHORT}, require)

    without_cargo = tmp_path / "bin"
    without_cargo.mkdir()
    path = [p for p in os.get_exec_path() if not shutil.which("cargo", path=p)]
    for tool in ["lake", "lean", "git"]:
        if not shutil.which(tool, path=os.pathsep.join(path)):
            (without_cargo / tool).symlink_to(shutil.which(tool))
    environment = os.environ | {"PATH": os.pathsep.join([*path, str(without_cargo)])}
    refusal = project.run("lake", "build", "interesting/core", status=1, env=environment).stdout
    assert "Install Rust 1.89 or later from https://rustup.rs" in refusal

    # Opening a file is all that it takes to build the package.
    with Editor(project) as editor:
        assert list(map(proof_lines, editor.open("Use.lean", SHORT).messages())) == [6]
        assert list(map(proof_lines, editor.edit(LONG).messages())) == [15]
    assert proof_lines(project.run("lake", "build", "Use").stdout) == 6
    assert proof_lines(project.run("lake", "env", "lean", "Use.lean").stdout) == 6
    assert "N.add_comm" in project.run("lake", "exe", "interesting", "score").stdout
