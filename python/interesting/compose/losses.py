"""The encoder's three losses: link prediction, alignment, and contrast."""

import torch
from torch import Tensor
from torch.nn import functional as fn

from interesting.compose.encoder import SCORE_SCALE, Encoded, Encoder, presence, unit
from interesting.compose.graphs import Graphs

LINK_WEIGHT = 0.1
ALIGNMENT_WEIGHT = 0.1
DEFINITIONS_WEIGHT = 1.0

# Cosines are multiplied by this, to serve as logits.
SHARPNESS = 20.0


def mean_where(values: Tensor, mask: Tensor) -> Tensor:
    return (values * mask).sum() / mask.sum().clamp(min=1)


def link(states: Tensor, edges: Tensor, present: Tensor) -> Tensor:
    """How badly the nodes' cosines tell linked pairs from others. Both kinds weigh the same."""
    logits = 5 * unit(states) @ unit(states).transpose(1, 2)
    linked = (edges + edges.transpose(1, 2)).clamp(max=1)
    others = 1 - torch.eye(edges.shape[1], device=edges.device)
    unlinked = present[:, None] * present[..., None] * others * (1 - linked)
    return mean_where(fn.softplus(-logits), linked) + mean_where(fn.softplus(logits), unlinked)


def matching(left: Tensor, right: Tensor) -> Tensor:
    """The symmetric InfoNCE loss: each row of `left` should be nearest to that row of `right`."""
    logits = SHARPNESS * unit(left) @ unit(right).T
    rows = torch.arange(len(logits), device=logits.device)
    return (fn.cross_entropy(logits, rows) + fn.cross_entropy(logits.T, rows)) / 2


def ranking(encoded: Encoded, graphs: Graphs, targets: Tensor) -> Tensor:
    """The contrastive loss of each text against its graph: −ln of the chance of a target."""
    logits = (SCORE_SCALE * encoded.scores).masked_fill(presence(graphs.theorems) == 0, -torch.inf)
    return logits.logsumexp(1) - logits.masked_fill(targets == 0, -torch.inf).logsumexp(1)


def total(encoder: Encoder, graphs: Graphs, targets: Tensor, definitions: Tensor) -> Tensor:
    """The loss of a batch. `targets` is 1 for each theorem that its graph's text is about."""
    encoded: Encoded = encoder(graphs)
    links = link(encoded.papers, graphs.citations, presence(graphs.papers))
    if "formal-graph" not in encoder.without:
        links = links + link(encoded.theorems, graphs.premises, presence(graphs.theorems))
    alignment = matching(encoded.papers[:, 0], (targets[:, None] @ encoded.theorems)[:, 0])
    loss = ranking(encoded, graphs, targets).mean()
    if len(definitions):
        signatures, docstrings = definitions.unbind(1)
        contrast = matching(encoder.informal(docstrings), encoder.formal(signatures))
        loss = loss + DEFINITIONS_WEIGHT * contrast
    return loss + LINK_WEIGHT * links + ALIGNMENT_WEIGHT * alignment
