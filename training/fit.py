"""Trains the network, keeps the epoch that is best on the validation part, and calibrates it."""

import copy
import math
import sys
from collections.abc import Iterator

import torch
from torch import Tensor
from tqdm import tqdm

import losses
from data import Batch, Examples, Part
from network import FLOOR, Inputs, Network, Outputs

GROUPS_PER_STEP, ALONE_PER_STEP = 96, 96
COVERAGE = 0.8

# The share of texts that are blanked, so that the network can do without familiar names.
BLANKED = 0.3


def steps(part: Part) -> Iterator[Part]:
    """One epoch: each group once, beside theorems drawn at random."""
    for roots in part.roots[torch.randperm(len(part.roots))].split(GROUPS_PER_STEP):
        yield Part(roots, part.alone[torch.randint(len(part.alone), [ALONE_PER_STEP])])


def run(network: Network, batch: Batch) -> tuple[Outputs, Batch]:
    """The outputs, and the batch on the network's device."""
    device = network.stretch.device
    inputs = Inputs(*(tensor.to(device) for tensor in batch.inputs))
    if network.training:
        kept = torch.rand(len(inputs.tokens), 1, device=device) >= BLANKED
        inputs = inputs._replace(tokens=inputs.tokens * kept)
    return network(inputs), Batch(inputs, batch.labels.to(device), batch.uses.to(device))


@torch.no_grad()
def validate(network: Network, examples: Examples) -> Iterator[tuple[Outputs, Batch, int]]:
    network.eval()
    roots, alone = examples.validation
    pieces = min(math.ceil(len(roots) / GROUPS_PER_STEP), len(alone))
    for part in map(Part, roots.tensor_split(pieces), alone.tensor_split(pieces)):
        yield *run(network, examples.of_part(part)), len(part.roots)


def validation_loss(network: Network, examples: Examples) -> float:
    return float(torch.stack([losses.total(*s) for s in validate(network, examples)]).mean())


def calibrate(network: Network, examples: Examples) -> None:
    """Stretches the intervals until they hold 80% of the validation labels."""
    network.stretch.fill_(1)
    needed: list[list[Tensor]] = [[], []]
    for outputs, batch, groups in validate(network, examples):
        miss = batch.labels.log1p().clamp(min=FLOOR) - outputs.middle
        below, above = outputs.widths.clamp(min=1e-6).unbind(2)
        stretch, labelled = torch.maximum(-miss / below, miss / above), batch.labels > 0
        aided = batch.inputs.given.any(2)
        needed[0].append(stretch[2 * groups :, 0])
        needed[1].append(stretch[labelled & aided])
    for side, stretches in enumerate(needed):
        network.stretch[side] = torch.cat(stretches).quantile(COVERAGE).clamp(0.5, 4)


def fit(network: Network, examples: Examples, epochs: int, rate: float) -> None:
    total = epochs * math.ceil(len(examples.train.roots) / GROUPS_PER_STEP)
    optimizer = torch.optim.AdamW(network.parameters(), rate, weight_decay=0.02, fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimizer, lambda step: min((step + 1) / (0.05 * total), 1 - step / total)
    )
    network.stretch.fill_(1)
    best, weights = validation_loss(network, examples), copy.deepcopy(network.state_dict())
    with tqdm(total=total, unit="step", disable=None) as bar:
        for epoch in range(1, epochs + 1):
            network.train()
            for part in steps(examples.train):
                optimizer.zero_grad()
                loss = losses.total(*run(network, examples.of_part(part)), len(part.roots))
                torch.autograd.backward(loss)
                torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
                optimizer.step()
                schedule.step()
                bar.update()
            held_out = validation_loss(network, examples)
            bar.write(f"epoch {epoch}: validation loss {held_out:.4f}", sys.stderr)
            if held_out < best:
                best, weights = held_out, copy.deepcopy(network.state_dict())
    network.load_state_dict(weights)
    calibrate(network, examples)
