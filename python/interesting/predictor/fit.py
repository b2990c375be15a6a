"""Trains the network, keeps the weights with the lowest validation loss, and calibrates it."""

import copy
import math
import sys
from collections.abc import Iterator

import torch
from torch import Tensor
from tqdm import tqdm

from interesting.descent import Descent
from interesting.predictor import losses
from interesting.predictor.data import Batch, Examples, Part
from interesting.predictor.network import LOG_ONE_LINE, Inputs, Network, Outputs

GROUPS_PER_STEP = 96
SINGLES_PER_STEP = 96

# The share of the validation labels that the predicted intervals should contain.
COVERAGE = 0.8

# The share of texts that are blanked in training, so that the network does not rely on names.
TEXT_DROPOUT = 0.3


def epoch_samples(part: Part) -> Iterator[Part]:
    """The samples for the steps of one epoch: each group once, and singles drawn at random."""
    for roots in part.roots[torch.randperm(len(part.roots))].split(GROUPS_PER_STEP):
        yield Part(roots, part.singles[torch.randint(len(part.singles), [SINGLES_PER_STEP])])


def run(network: Network, batch: Batch) -> tuple[Outputs, Batch]:
    """Runs the network. Returns its outputs, and `batch` moved to the network's device."""
    device = network.stretch.device
    inputs = Inputs(*(tensor.to(device) for tensor in batch.inputs))
    if network.training:
        kept = torch.rand(len(inputs.tokens), 1, device=device) >= TEXT_DROPOUT
        inputs = inputs._replace(tokens=inputs.tokens * kept)
    return network(inputs), Batch(inputs, batch.labels.to(device), batch.uses.to(device))


@torch.no_grad()
def validate(network: Network, examples: Examples) -> Iterator[tuple[Outputs, Batch, int]]:
    """Runs the validation part. Yields the outputs, the batch and its number of groups."""
    network.eval()
    roots, singles = examples.validation
    batch_count = min(math.ceil(len(roots) / GROUPS_PER_STEP), len(singles))
    for part in map(Part, roots.tensor_split(batch_count), singles.tensor_split(batch_count)):
        yield *run(network, examples.batch_of_part(part)), len(part.roots)


def validation_loss(network: Network, examples: Examples) -> float:
    batches = validate(network, examples)
    each = [losses.total(outputs, batch, groups) for outputs, batch, groups in batches]
    return float(torch.stack(each).mean())


def calibrate(network: Network, examples: Examples) -> None:
    """Scales the intervals to contain `COVERAGE` of the validation labels.

    There is one factor for predictions with no premise given, and one for the others.
    """
    network.stretch.fill_(1)
    # For each label, the factor by which its interval would just contain it.
    without_premises: list[Tensor] = []
    with_premises: list[Tensor] = []
    for outputs, batch, groups in validate(network, examples):
        error = batch.labels.log1p().clamp(min=LOG_ONE_LINE) - outputs.median
        below, above = outputs.widths.clamp(min=1e-6).unbind(2)
        stretch, labelled = torch.maximum(-error / below, error / above), batch.labels > 0
        has_premises = batch.inputs.given.any(2)
        without_premises.append(stretch[2 * groups :, 0])
        with_premises.append(stretch[labelled & has_premises])
    for index, stretches in enumerate([without_premises, with_premises]):
        network.stretch[index] = torch.cat(stretches).quantile(COVERAGE).clamp(0.5, 4)


def fit(network: Network, examples: Examples, epochs: int, rate: float) -> None:
    """Trains `network` in place. The learning rate rises to `rate`, then falls linearly to 0."""
    total = epochs * math.ceil(len(examples.train.roots) / GROUPS_PER_STEP)
    optimizer = torch.optim.AdamW(network.parameters(), rate, weight_decay=0.02, fused=True)
    descent = Descent(optimizer, total, warm_up=0.05)
    network.stretch.fill_(1)
    best_loss, weights = validation_loss(network, examples), copy.deepcopy(network.state_dict())
    with tqdm(total=total, unit="step", disable=None) as bar:
        for epoch in range(1, epochs + 1):
            network.train()
            for part in epoch_samples(examples.train):
                loss = losses.total(*run(network, examples.batch_of_part(part)), len(part.roots))
                descent.step(loss)
                bar.update()
            epoch_loss = validation_loss(network, examples)
            bar.write(f"epoch {epoch}: validation loss {epoch_loss:.4f}", sys.stderr)
            if epoch_loss < best_loss:
                best_loss, weights = epoch_loss, copy.deepcopy(network.state_dict())
    network.load_state_dict(weights)
    calibrate(network, examples)
