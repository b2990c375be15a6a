import json
import shutil

import pytest
from playwright.sync_api import expect

from harness.project import CHECKOUT, Project

FIXTURES = CHECKOUT / "tests/fixtures"

expect.set_options(timeout=60_000)


def sources(fixture):
    folder = FIXTURES / fixture
    files = sorted(folder.rglob("*.lean"), key=lambda path: len(path.parts))
    return {str(path.relative_to(folder)): path.read_text() for path in files}


STACKS = (FIXTURES / "Stacks.lean").read_text()

REVERSE = """def rev : List α → List α
  | [] => []
  | x :: xs => rev xs ++ [x]
"""

# A search about this ends in seconds.
COIN = """inductive Coin | heads | tails
def Coin.turn : Coin → Coin
  | heads => tails
  | tails => heads
"""

# Lean ends its process when it evaluates this shift. On a type of its own, `f` has few laws.
CRASHING = """inductive Box | of (n : Nat)
@[noinline] def sh (k : Nat) : Box := .of (1 <<< k)
def f : Box → Box
  | .of n => if n < 50 then .of n else sh 5000000000
"""


@pytest.fixture(scope="session")
def expected():
    return json.loads((FIXTURES / "peano/expected.json").read_text())


@pytest.fixture(scope="session")
def peano(tmp_path_factory):
    """Built and scored once. A test that changes anything makes its own project."""
    project = Project(tmp_path_factory.mktemp("peano"), sources("peano")).build()
    project.cli("score")
    return project


def maker(folder, peano):
    def make(files, name="user", **options):
        project = Project(folder / name, files, **options)
        shutil.copytree(peano.cache, project.cache)
        if "requires" not in options:
            # With these, Lake does not elaborate the package's lakefile again.
            shutil.copytree(peano.root / ".lake/config", project.root / ".lake/config")
            shutil.copy(peano.root / "lake-manifest.json", project.root)
        return project

    return make


@pytest.fixture
def make(tmp_path, peano):
    """Makes a project whose cache already holds `Init`."""
    return maker(tmp_path, peano)


@pytest.fixture(scope="session")
def make_once(tmp_path_factory, peano):
    """The same, for a fixture that several tests share."""
    return lambda files, **options: maker(tmp_path_factory.mktemp("shared"), peano)(
        files, **options
    )


@pytest.fixture(scope="session")
def stacks(make_once):
    """It does not require the package, so what compiles here needs only the module."""
    return make_once({"A.lean": STACKS}, requires="").build()
