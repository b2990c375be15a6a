"""The second stage: trains the decoder to write the theorem that follows some others, and checks
that what it writes depends on the graphs."""

import random
from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor
from tqdm import trange

from interesting.compose.data import Example
from interesting.compose.decoder import Decoder
from interesting.compose.encoder import Encoded, Encoder
from interesting.compose.graphs import batch_of
from interesting.descent import Descent

EXAMPLES_PER_STEP = 8
RATE = 1e-3

# A claim's loss per token should be this much lower with its own graphs than with another's.
MARGIN = 0.3

# For how many examples of a step the margin is computed, since that takes a second pass.
CONTRASTED_PER_STEP = 2

# The most held-out examples that the check runs.
CHECKED = 96


class Dependence(NamedTuple):
    """How much the decoder relies on the graphs, on held-out modules."""

    examples: int
    own_graphs: float  # The loss per token.
    other_graphs: float  # The same with the graphs of an example from another module.
    preferred: float  # The share of the examples whose loss is lower with their own graphs.


def losses(decoder: Decoder, encoder: Encoder, pairs: Sequence[tuple[Example, Example]]) -> Tensor:
    """For each pair, the loss of the first example's claim given the second's graphs."""
    with torch.no_grad():
        graphs = batch_of([shown.graphs for _, shown in pairs]).to(encoder.centre.device)
        encoded: Encoded = encoder(graphs)
    return decoder.losses(encoded.fused, encoded.present, [wanted.claim for wanted, _ in pairs])


def stranger(example: Example, examples: Sequence[Example], rng: random.Random) -> Example:
    """A random example from another module, or if there is no other module, any."""
    return rng.choice([other for other in examples if other.module != example.module] or examples)


def fit_decoder(
    decoder: Decoder, encoder: Encoder, examples: Sequence[Example], steps: int, rng: random.Random
) -> None:
    """Trains the cross-attention of `decoder` in place, by cross-entropy and the margin loss."""
    optimizer = torch.optim.AdamW(decoder.blocks.parameters(), RATE)
    descent = Descent(optimizer, steps, warm_up=0.05)
    # Claims of similar length share a step, which reduces padding.
    ordered = sorted(examples, key=lambda example: len(example.claim) + rng.gauss(0, 5))
    for _ in trange(steps, desc="decoder", unit="step", disable=None):
        start = rng.randrange(max(1, len(ordered) - EXAMPLES_PER_STEP + 1))
        some = ordered[start : start + EXAMPLES_PER_STEP]
        swapped = [(one, stranger(one, examples, rng)) for one in some[:CONTRASTED_PER_STEP]]
        pairs = [(one, one) for one in some] + swapped
        own, other = losses(decoder, encoder, pairs).split([len(some), len(swapped)])
        descent.step(own.mean() + (MARGIN + own[: len(other)] - other).relu().mean())


@torch.no_grad()
def dependence(
    decoder: Decoder, encoder: Encoder, examples: Sequence[Example], rng: random.Random
) -> Dependence:
    """Compares the loss of the claims of `examples` given their own graphs, and given others."""
    some = rng.sample(examples, min(CHECKED, len(examples)))
    both = [[(one, one), (one, stranger(one, examples, rng))] for one in some]
    own, other = torch.stack([losses(decoder, encoder, pairs) for pairs in both]).unbind(1)
    preferred = (own < other).float().mean()
    return Dependence(len(some), float(own.mean()), float(other.mean()), float(preferred))
