"""The paper's objective (its algorithm 1) as a loss, and the terms that this model adds to it."""

import torch
from torch import Tensor
from torch.nn import functional as fn

from data import Batch
from network import Outputs

TRUTH, BELLMAN, DROP = 0.50, 0.35, 0.15

# Our own: for theorems as users ask about them, and for what the proof takes from each neighbour.
ASKED, USES = 0.5, 1.0

QUANTILES = (0.1, 0.9)


def mean_where(values: Tensor, wanted: Tensor) -> Tensor:
    return (values * wanted).sum() / wanted.sum().clamp(min=1)


def paper(root: Tensor, lemma: Tensor, root_labels: Tensor, lemma_labels: Tensor) -> Tensor:
    """The mean over the six roles. Predictions are ln(1 + V), and labels are V."""
    base, keep, remove, drop = root.unbind(1)
    context, native = lemma[:, :2].unbind(1)
    labels = torch.cat([root_labels[:, :3], lemma_labels[:, :2]], 1)
    predicted = torch.stack([base, keep, remove, context, native], 1)
    truth = ((predicted - labels.log1p()).abs() * (labels > 0)).sum(1)

    def residual(rest: Tensor, own: Tensor) -> Tensor:
        return (base - (rest.expm1() + own.expm1()).clamp(min=0).log1p()).abs()

    sums = [residual(rest, own) for rest in [keep, remove] for own in [context, native]]
    # Each sum is in the mean of the base, of one remaining role and of one lemma role.
    bellman = (1 / 4 + 1 / 2 + 1 / 3) * torch.stack(sums).sum(0) + 2 / 3 * (context - native).abs()
    # The network's shape keeps this at 0.
    dropped = 2 * fn.relu(base - drop)
    whole = (labels > 0).all(1)
    return (TRUTH * truth + BELLMAN * bellman * whole + DROP * dropped).mean() / 6


def pinball(outputs: Outputs, labels: Tensor) -> Tensor:
    ends = outputs.middle.detach()[..., None] + outputs.widths * labels.new_tensor([-1, 1])
    miss, quantiles = labels.log1p()[..., None] - ends, labels.new_tensor(QUANTILES)
    return mean_where(torch.maximum(quantiles * miss, (quantiles - 1) * miss).sum(2), labels > 0)


def total(outputs: Outputs, batch: Batch, groups: int) -> Tensor:
    """For a batch of this many roots, then their lemmas, then theorems alone."""
    sizes = [groups, groups, len(batch.labels) - 2 * groups]
    root, lemma, alone = outputs.middle.split(sizes)
    root_labels, lemma_labels, labels = batch.labels.split(sizes)
    # The first set is the empty one, which is the usual question.
    weights = (labels > 0) * labels.new_tensor([3, 1, 1, 1])
    asked = mean_where((alone - labels.log1p()).abs(), weights)
    uses = fn.binary_cross_entropy_with_logits(outputs.uses, batch.uses)
    own = ASKED * asked + USES * uses + pinball(outputs, batch.labels)
    return paper(root, lemma, root_labels, lemma_labels) + own
