"""Reads the examples that `interesting pairs` writes, in `rust/research/src/ground/pairs.rs`."""

import json
import zlib
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from interesting.compose.graphs import Graphs, one_graph

# One in this many modules is held out of the decoder's training, to check it.
VALIDATION_ONE_IN = 5


class Example(NamedTuple):
    """An informal text with its references, and theorems that it might be about."""

    kind: str  # "docstring", "document" or "future"
    module: str
    graphs: Graphs
    targets: list[int]  # The theorems of the graph that the text is about.
    # For a future: the words of the next theorem's name, and on a new line its statement.
    claim: str

    def is_held_out(self) -> bool:
        return zlib.crc32(self.module.encode()) % VALIDATION_ONE_IN == 0


class Pairs:
    """All that a library offers for training, in memory."""

    def __init__(self, folder: Path) -> None:
        header = json.loads((folder / "pairs.json").read_bytes())
        self.format: int = header["format"]
        self.embedder: str = header["embedder"]
        self.dimension: int = header["dimension"]
        vectors = torch.from_numpy(np.fromfile(folder / "vectors", np.int8))
        vectors = vectors.reshape(-1, self.dimension)
        examples = [
            Example(
                row["kind"],
                row["module"],
                one_graph(row, vectors[row["papers"]], vectors[row["theorems"]]),
                row["targets"],
                row["claim"] or "",
            )
            for row in header["examples"]
        ]
        # A text whose theorems are all outside its graph says nothing about their order.
        self.retrievals = [example for example in examples if example.targets]
        self.futures = [example for example in examples if example.kind == "future"]
        # [definitions, 2, dimension]: the embeddings of a signature and of its docstring
        self.definitions: Tensor = vectors[header["definitions"]].reshape(-1, 2, self.dimension)
