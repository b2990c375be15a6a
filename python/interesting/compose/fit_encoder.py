"""The first stage: trains the encoder on pairs of informal and formal text."""

import math
from collections.abc import Sequence

import torch
from torch import Tensor
from tqdm import tqdm

from interesting.compose import losses
from interesting.compose.data import Example
from interesting.compose.encoder import Encoder
from interesting.compose.graphs import Graphs, batch_of
from interesting.descent import Descent

EXAMPLES_PER_STEP = 16
DEFINITIONS_PER_STEP = 256

# The peak learning rates: of the features' few weights, and of all others.
FEATURES_RATE = 2e-2
RATE = 2e-3


def batch(examples: Sequence[Example], device: torch.device) -> tuple[Graphs, Tensor]:
    """The graphs of `examples`, and a matrix that is 1 for each of their targets."""
    graphs = batch_of([example.graphs for example in examples])
    targets = torch.zeros(graphs.theorems.shape[:2])
    for row, example in zip(targets, examples, strict=True):
        row[example.targets] = 1
    return graphs.to(device), targets.to(device)


def fit_encoder(
    encoder: Encoder, examples: Sequence[Example], definitions: Tensor, epochs: int
) -> None:
    """Trains `encoder` in place. The learning rate rises, and then falls linearly to 0."""
    device = encoder.centre.device
    total = epochs * math.ceil(len(examples) / EXAMPLES_PER_STEP)
    others = [weights for weights in encoder.parameters() if weights is not encoder.by_features]
    optimizer = torch.optim.AdamW(others, RATE, weight_decay=0.05)
    optimizer.add_param_group({"params": [encoder.by_features], "lr": FEATURES_RATE})
    descent = Descent(optimizer, total, warm_up=0.1)
    encoder.train()
    with tqdm(total=total, desc="encoder", unit="step", disable=None) as bar:
        for _ in range(epochs):
            for indices in torch.randperm(len(examples)).split(EXAMPLES_PER_STEP):
                graphs, targets = batch([examples[index] for index in indices], device)
                some = definitions[torch.randperm(len(definitions))[:DEFINITIONS_PER_STEP]]
                loss = losses.total(encoder, graphs, targets, some.float().to(device))
                descent.step(loss)
                bar.update()
    encoder.eval()
