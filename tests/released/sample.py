"""The project that the recordings and stored files were made from, and the mocks around it.

The recordings depend on all of this, so add to it and change nothing.
"""

import errno
import os
import random
import time
from importlib.util import find_spec
from pathlib import Path

from harness.literature import Literature
from harness.project import CHECKOUT

HERE = Path(__file__).parent

# `Branch.lean` on the branch `main`.
BASE = """import Peano
open N
theorem restated (a : N) : add (add a z) z = add a z := by rw [add_z]
theorem above_restated : add (add z z) z = z ∧ True := ⟨restated z, trivial⟩
theorem old_name : double z = z := rfl
"""

PAPERS = {
    "ARXIV:2001.00001": {
        "title": "Reversal as an involution",
        "abstract": "We study the reversal of stacks.",
        "year": 2020,
        "references": ["a", "b"],
    },
    "a": {"title": "Associative concatenation", "abstract": "Brackets.", "references": ["b"]},
    "b": {"title": "The empty stack", "year": 1999},
}

# The commands that wrote the stored files.
DATASET = ["dataset", "Chain", "--groups=3"]
PREMISE_SETS = ["dataset", "Chain", "--premise-sets", "--train-sets=2", "--validation-sets=1"]
DISCOVER = ["discover", "Stacks", "--about=Stack.depth", "--candidates=10", "--promote=2"]
GROUND = ["ground", "Stacks", "--title=Reversal as an involution"]
TRAIN = ["Chain", "--groups=40", "--epochs=1"]
PREDICT = ["predict", "Chain", "--statement=∀ n, n < bump n", "--provider=embedded"]

# A true statement that the built-in prover of 0.1.0 cannot prove, since it finds no witnesses.
HARD = "∀ (n : Nat), ∃ s : Stack, s.depth = n"

# The folder where the other tests keep all-MiniLM-L6-v2, so that it is downloaded once.
MINILM = {"XDG_CACHE_HOME": str(CHECKOUT / ".tools/cache")}

RUNTIME = next(Path(find_spec("onnxruntime").origin).parent.glob("capi/libonnxruntime.*"))
ONNX_RUNTIME = {"ORT_DYLIB_PATH": str(RUNTIME)}


def chain():
    """A module of 120 theorems that cite each other, which is enough to split and to train on."""
    lines, draw = ["def bump (n : Nat) := n + 1"], random.Random(0).random
    for n in range(120):
        cited = sorted({int(draw() * n) for _ in range(min(n, 2 + n % 7))})
        lines.append(f"theorem link{n} : bump {n} = {n + 1} := by")
        lines += [f"  have _ := link{earlier}" for earlier in cited]
        lines.append("  rfl")
    return "\n".join(lines) + "\n"


def build(make):
    """Builds the project with `make(files)`. `Branch.lean` differs from what `main` has."""
    files = {path.name: path.read_text() for path in sorted((HERE / "project").glob("*.lean"))}
    project = make(files | {"Branch.lean": BASE, "Chain.lean": chain()}).commit()
    project.write("Branch.lean", files["Branch.lean"])
    project.build("Branch", "Stacks", "Chain")
    for name in os.environ:
        if name.startswith(("INTERESTING_", "ORT_")):
            del project.environment[name]
    return project


class FixedEmbedder(Literature):
    """The mock embedder on a fixed port. Embeddings are stored under their endpoint's address."""

    PORT = 28603

    def __init__(self):
        super().__init__({})
        self._server.server_close()
        self._server = self._bind(type(self._server), self._server.RequestHandlerClass)
        self.environment["INTERESTING_EMBEDDINGS_URL"] = f"http://127.0.0.1:{self.PORT}/v1"

    def _bind(self, server, handler):
        """Waits up to a minute for the port, which the tests of another checkout may hold."""
        deadline = time.monotonic() + 60
        while True:
            try:
                return server(("127.0.0.1", self.PORT), handler)
            except OSError as error:
                if error.errno != errno.EADDRINUSE or time.monotonic() > deadline:
                    raise
                time.sleep(0.2)
