"""The loss: the objective in algorithm 1 of arXiv:2609.28603, and three terms of our own."""

import torch
from torch import Tensor
from torch.nn import functional as fn

from interesting.predictor.data import Batch
from interesting.predictor.network import Outputs

# The weights of the paper's terms.
TRUTH_WEIGHT = 0.50
BELLMAN_WEIGHT = 0.35
DROP_WEIGHT = 0.15

# The weights of the error on singles, and of the error on which neighbours a proof uses.
SINGLES_WEIGHT = 0.5
USES_WEIGHT = 1.0

# The two ends of the predicted interval.
QUANTILES = (0.1, 0.9)


def mean_where(values: Tensor, mask: Tensor) -> Tensor:
    return (values * mask).sum() / mask.sum().clamp(min=1)


def paper_loss(root: Tensor, lemma: Tensor, root_labels: Tensor, lemma_labels: Tensor) -> Tensor:
    """The paper's loss, averaged over a group's six roles.

    `root` and `lemma` are predictions of ln(1 + V). The labels are V.
    """
    base, keep, remove, drop = root.unbind(1)
    context, native = lemma[:, :2].unbind(1)
    labels = torch.cat([root_labels[:, :3], lemma_labels[:, :2]], 1)
    predicted = torch.stack([base, keep, remove, context, native], 1)
    truth = ((predicted - labels.log1p()).abs() * (labels > 0)).sum(1)

    def residual(rest: Tensor, own: Tensor) -> Tensor:
        return (base - (rest.expm1() + own.expm1()).clamp(min=0).log1p()).abs()

    residuals = [residual(rest, own) for rest in [keep, remove] for own in [context, native]]
    # Each residual appears in three averages: for the base, a remaining role and a lemma role.
    bellman = (1 / 4 + 1 / 2 + 1 / 3) * torch.stack(residuals).sum(0)
    bellman = bellman + 2 / 3 * (context - native).abs()
    # This is always 0, because the network is monotone.
    dropped = 2 * fn.relu(base - drop)
    fully_labelled = (labels > 0).all(1)
    loss = TRUTH_WEIGHT * truth + BELLMAN_WEIGHT * bellman * fully_labelled + DROP_WEIGHT * dropped
    return loss.mean() / 6


def quantile_loss(outputs: Outputs, labels: Tensor) -> Tensor:
    """The pinball loss of the interval's two ends."""
    ends = outputs.median.detach()[..., None] + outputs.widths * labels.new_tensor([-1, 1])
    error, quantiles = labels.log1p()[..., None] - ends, labels.new_tensor(QUANTILES)
    return mean_where(torch.maximum(quantiles * error, (quantiles - 1) * error).sum(2), labels > 0)


def total(outputs: Outputs, batch: Batch, groups: int) -> Tensor:
    """The whole loss of a batch that has `groups` roots, then their lemmas, then singles."""
    sizes = [groups, groups, len(batch.labels) - 2 * groups]
    root, lemma, singles = outputs.median.split(sizes)
    root_labels, lemma_labels, labels = batch.labels.split(sizes)
    # A single's first set is empty. Users mostly give no premises, so it weighs most.
    weights = (labels > 0) * labels.new_tensor([3, 1, 1, 1])
    singles_error = mean_where((singles - labels.log1p()).abs(), weights)
    uses = fn.binary_cross_entropy_with_logits(outputs.uses, batch.uses)
    interval = quantile_loss(outputs, batch.labels)
    added = SINGLES_WEIGHT * singles_error + USES_WEIGHT * uses + interval
    return paper_loss(root, lemma, root_labels, lemma_labels) + added
