"""The encoder: a graph network for the papers and one for the theorems, the bridge that takes both
into one space, and the fusion in which each attends to the other.

It corrects each theorem's score by the formula, so an untrained one ranks as the formula does.
The modules' attributes are the keys of a stored `encoder.pt`.
"""

import math
from collections.abc import Collection
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional as fn

from interesting.compose.graphs import Graphs

WIDTH = 64  # The size of a node's state.
RANK = 32  # The rank of the corrections to the embeddings.
HOPS = 2
HEADS = 4
DROPOUT = 0.3

# A score times this is a logit.
SCORE_SCALE = 8.0

# The parts that an ablation can leave out.
PARTS = ("formal-graph", "fusion")


class Encoded(NamedTuple):
    """What the encoder makes of a batch of graphs."""

    scores: Tensor  # [graphs, theorems]
    papers: Tensor  # [graphs, papers, WIDTH]: after the bridge
    theorems: Tensor  # [graphs, theorems, WIDTH]: after the bridge
    fused: Tensor  # [graphs, papers + theorems, WIDTH]
    present: Tensor  # [graphs, papers + theorems]: 0 for padding, else 1


def unit(vectors: Tensor) -> Tensor:
    return vectors / ((vectors * vectors).sum(-1, keepdim=True) + 1e-6).sqrt()


def presence(vectors: Tensor) -> Tensor:
    return (vectors * vectors).sum(-1).clamp(max=1)


def neighbour_means(states: Tensor, edges: Tensor) -> list[Tensor]:
    """Each node's mean over the nodes that it points to, and over those that point to it."""
    both = [edges, edges.transpose(1, 2)]
    return [one @ states / one.sum(2, keepdim=True).clamp(min=1) for one in both]


def mlp(inputs: int, outputs: int) -> nn.Sequential:
    return nn.Sequential(nn.Linear(inputs, WIDTH), nn.ReLU(), nn.Linear(WIDTH, outputs))


class Adapter(nn.Module):
    """A low-rank correction of embeddings, which starts as the identity."""

    def __init__(self, dimension: int) -> None:
        super().__init__()
        self.down = nn.Linear(dimension, RANK)
        self.up = nn.Parameter(torch.zeros(RANK, dimension))

    def forward(self, vectors: Tensor) -> Tensor:
        return unit(unit(vectors) + self.down(unit(vectors)) @ self.up)


class GraphNetwork(nn.Module):
    """Passes messages along a directed graph's edges, in both directions, for `HOPS` rounds."""

    def __init__(self, inputs: int) -> None:
        super().__init__()
        self.start = nn.Linear(inputs, WIDTH)
        self.hops = nn.ModuleList(nn.Linear(3 * WIDTH, WIDTH) for _ in range(HOPS))

    def forward(self, nodes: Tensor, edges: Tensor) -> Tensor:
        states: Tensor = self.start(nodes)
        for hop in self.hops:
            states = states + fn.relu(hop(torch.cat([states, *neighbour_means(states, edges)], 2)))
        return states


class CrossAttention(nn.Module):
    """What each of some states reads from another sequence."""

    def __init__(self, width: int, other_width: int, inner: int) -> None:
        super().__init__()
        self.norm, self.other_norm = nn.LayerNorm(width), nn.LayerNorm(other_width)
        self.query, self.out = nn.Linear(width, inner), nn.Linear(inner, width)
        self.key, self.value = nn.Linear(other_width, inner), nn.Linear(other_width, inner)
        # So the block changes nothing before it is trained.
        nn.init.zeros_(self.out.weight)
        nn.init.zeros_(self.out.bias)

    def forward(self, states: Tensor, others: Tensor, present: Tensor) -> Tensor:
        def heads(values: Tensor) -> Tensor:
            return torch.unflatten(values, 2, [HEADS, -1]).transpose(1, 2)

        others = self.other_norm(others)
        queries, keys = heads(self.query(self.norm(states))), heads(self.key(others))
        logits = queries @ keys.transpose(2, 3) / math.sqrt(self.key.out_features / HEADS)
        weights = torch.softmax(logits - 30 * (1 - present[:, None, None]), 3)
        read: Tensor = self.out((weights @ heads(self.value(others))).transpose(1, 2).flatten(2))
        return read


class Encoder(nn.Module):
    """Reads both graphs. `without` names some of `PARTS`."""

    centre: Tensor
    spread: Tensor

    def __init__(self, dimension: int, features: int, without: Collection[str] = ()) -> None:
        super().__init__()
        self.without = without
        self.register_buffer("centre", torch.zeros(features))
        self.register_buffer("spread", torch.ones(features))
        self.informal, self.formal = Adapter(dimension), Adapter(dimension)
        self.paper_network = GraphNetwork(dimension)
        self.theorem_network = GraphNetwork(dimension + features + 1)
        self.paper_bridge, self.theorem_bridge = mlp(WIDTH, WIDTH), mlp(WIDTH, WIDTH)
        self.papers_read = CrossAttention(WIDTH, WIDTH, WIDTH)
        self.theorems_read = CrossAttention(WIDTH, WIDTH, WIDTH)
        self.by_features = nn.Parameter(torch.zeros(features + 1, 1))
        self.by_states = nn.Parameter(torch.zeros(2 * WIDTH, 1))

    def fit_scale(self, features: Tensor) -> None:
        """Sets the mean and the standard deviation of each feature to those of a sample."""
        self.centre, self.spread = features.mean(0), features.std(0).clamp(min=0.05)

    def forward(self, graphs: Graphs) -> Encoded:
        def dropout(values: Tensor) -> Tensor:
            return fn.dropout(values, DROPOUT, self.training)

        has_paper, has_theorem = presence(graphs.papers), presence(graphs.theorems)
        papers, theorems = self.informal(graphs.papers), self.formal(graphs.theorems)
        cosines = theorems @ papers[:, :1].transpose(1, 2)
        features = torch.cat([(graphs.features - self.centre) / self.spread, 10 * cosines - 4], 2)

        premises = graphs.premises * ("formal-graph" not in self.without)
        papers = self.paper_bridge(self.paper_network(dropout(papers), graphs.citations))
        nodes = torch.cat([dropout(theorems), features], 2)
        theorems = self.theorem_bridge(self.theorem_network(nodes, premises))
        fused_papers, fused_theorems = papers, theorems
        if "fusion" not in self.without:
            fused_papers = papers + self.papers_read(papers, theorems, has_theorem)
            fused_theorems = theorems + self.theorems_read(theorems, papers, has_paper)

        states = torch.cat([fused_theorems, fused_theorems * fused_papers[:, :1]], 2)
        correction = features @ self.by_features + dropout(states) @ self.by_states
        return Encoded(
            scores=graphs.features[..., 0] + correction.squeeze(2) / SCORE_SCALE,
            papers=papers,
            theorems=theorems,
            fused=torch.cat([fused_papers, fused_theorems], 1),
            present=torch.cat([has_paper, has_theorem], 1),
        )
