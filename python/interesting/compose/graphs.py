"""The two graphs of an example, as tensors.

`rust/research/src/ground/graphs.rs` computes the features, and `encoder.rs` the same tensors.
"""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, Self

import torch
from torch import Tensor
from torch.nn import functional as fn


class Graphs(NamedTuple):
    """A batch of citation graphs and theorem graphs. A node whose embedding is zero is padding."""

    papers: Tensor  # [graphs, papers, dimension]: the first is the one that is asked about
    citations: Tensor  # [graphs, papers, papers]: 1 where a row's paper cites a column's
    theorems: Tensor  # [graphs, theorems, dimension]
    features: Tensor  # [graphs, theorems, features]: the first is the score by the formula
    premises: Tensor  # [graphs, theorems, theorems]: 1 where a row's proof cites a column's theorem

    def to(self, device: torch.device) -> Self:
        return type(self)(*(tensor.to(device) for tensor in self))


def adjacency(size: int, edges: Sequence[Sequence[int]]) -> Tensor:
    matrix = torch.zeros(size, size, dtype=torch.bool)
    sources, targets = torch.tensor(edges, dtype=torch.long).reshape(-1, 2).unbind(1)
    matrix[sources, targets] = True
    return matrix


def one_graph(fields: Mapping[str, Any], papers: Tensor, theorems: Tensor) -> Graphs:
    """The graphs of one example, without a batch axis, from its JSON `fields` and embeddings."""
    citations = adjacency(len(papers), fields["citations"])
    premises = adjacency(len(theorems), fields["premises"])
    return Graphs(papers, citations, theorems, torch.tensor(fields["features"]), premises)


def stack_padded(tensors: Sequence[Tensor]) -> Tensor:
    """Stacks matrices as floats, each padded with zeros to the size of the largest."""
    rows, columns = (max(tensor.shape[axis] for tensor in tensors) for axis in [0, 1])
    padded = [fn.pad(one, [0, columns - one.shape[1], 0, rows - len(one)]) for one in tensors]
    return torch.stack(padded).float()


def batch_of(graphs: Sequence[Graphs]) -> Graphs:
    return Graphs(*map(stack_padded, zip(*graphs, strict=True)))
