"""The network. Whatever its weights are, giving it one more premise cannot raise its prediction.

What it makes of the target, of each neighbour and of each premise never depends on the set that is
given. The set enters only through *signals* that can only fall as it grows, and those pass through
layers with weights above zero.
"""

import math
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional as fn

TOKENS, TEXT, WIDTH, HEADS, POOLS = 4096, 32, 64, 8, 4
SIGNALS = 9 * HEADS + 1

# Each premise takes this off the logarithm, so that rounding cannot turn "the same" into "more".
MARGIN = 2e-5

# ln(1 + V) for the shortest proof.
FLOOR = math.log(2)


class Inputs(NamedTuple):
    """Cases, each a target under some sets of premises. `rust/src/model/batch.rs` makes these."""

    tokens: Tensor  # [texts, length], filled up with 0
    target_texts: Tensor  # [cases]
    summary: Tensor  # [cases, summary]
    neighbours: Tensor  # [cases, neighbours, pair], starting with 1 if it is there, and ln(1 + V)
    premises: Tensor  # [premises, pair], those of all cases after a blank one
    premise_texts: Tensor  # [premises]
    owners: Tensor  # [premises], the case of each
    slots: Tensor  # [cases, width], the premises of each
    given: Tensor  # [cases, sets, width], 1 if that slot's premise is in the set
    remaining: Tensor  # [cases, sets, neighbours], ln(1 + V) of each neighbour given the set
    covered: Tensor  # [cases, sets], ln(1 + V) of the set itself


class Outputs(NamedTuple):
    middle: Tensor  # [cases, sets], the median of ln(1 + V)
    widths: Tensor  # [cases, sets, 2], how far the interval reaches below and above it
    uses: Tensor  # [cases, neighbours, 3], logits of what the proof takes from each neighbour


def perceptron(inputs: int, hidden: int, outputs: int) -> nn.Sequential:
    return nn.Sequential(nn.Linear(inputs, hidden), nn.ReLU(), nn.Linear(hidden, outputs))


def log1p(values: Tensor) -> Tensor:
    return torch.log(1 + values)


def softplus(values: Tensor) -> Tensor:
    """Engines agree on it, and none overflows."""
    return fn.relu(values) + log1p(torch.exp(torch.minimum(values, -values)))


class Scale(nn.Module):
    """Gives each feature the mean 0 and the deviation 1 that it has in a sample."""

    centre: Tensor
    factor: Tensor

    def __init__(self, size: int) -> None:
        super().__init__()
        self.register_buffer("centre", torch.zeros(size))
        self.register_buffer("factor", torch.ones(size))

    def fit(self, sample: Tensor) -> None:
        self.centre, self.factor = sample.mean(0), 1 / sample.std(0).clamp(min=0.1)

    def forward(self, values: Tensor) -> Tensor:
        return (values - self.centre) * self.factor


class Rising(nn.Module):
    """A layer that rises with each signal. The context may shift and weigh them in any way."""

    def __init__(self, inputs: int, outputs: int, context: int) -> None:
        super().__init__()
        self.weights = nn.Parameter(torch.randn(inputs, outputs) - math.log(inputs) - 0.5)
        self.gains, self.shifts = nn.Linear(context, inputs), nn.Linear(context, outputs)

    def forward(self, signals: Tensor, context: Tensor) -> Tensor:
        gains = 2 * torch.sigmoid(self.gains(context))
        shifted: Tensor = (signals * gains) @ self.weights.exp() + self.shifts(context)
        return shifted


def bend(values: Tensor) -> Tensor:
    """Half convex and half concave, so that the layers can take minima as well as maxima."""
    half = values.shape[-1] // 2
    return torch.cat([fn.relu(values[..., :half]), -fn.relu(-values[..., half:])], -1)


class Network(nn.Module):
    stretch: Tensor

    def __init__(self, summary: int, pair: int) -> None:
        super().__init__()
        self.summary_scale, self.pair_scale = Scale(summary), Scale(pair)
        self.embedding = nn.Parameter(0.1 * torch.randn(TOKENS, TEXT))
        self.target = perceptron(summary + TEXT, 2 * WIDTH, WIDTH)
        self.neighbour, self.neighbour_again = nn.Linear(pair, WIDTH), nn.Linear(WIDTH, WIDTH)
        self.attention = nn.Linear(WIDTH, POOLS)
        self.company = nn.Linear(POOLS * WIDTH, WIDTH)
        self.verdicts = perceptron(WIDTH, WIDTH, 5 * HEADS + 3)
        self.context = perceptron(2 * WIDTH + 6 * HEADS, 2 * WIDTH, WIDTH)
        self.premise, self.premise_context = nn.Linear(pair + TEXT, WIDTH), nn.Linear(WIDTH, WIDTH)
        self.help = perceptron(WIDTH, WIDTH, 2 * HEADS)
        self.wholes = nn.Linear(WIDTH, HEADS)
        self.first, self.second = Rising(SIGNALS, WIDTH, WIDTH), Rising(WIDTH, WIDTH, WIDTH)
        self.last = Rising(SIGNALS + 2 * WIDTH, 1, WIDTH)
        self.spread = perceptron(SIGNALS + WIDTH + 2, WIDTH, 2)
        # What calibration multiplies the widths by, without premises and with them.
        self.register_buffer("stretch", torch.ones(2))

    def read(self, tokens: Tensor) -> Tensor:
        """The mean embedding of each text."""
        if self.training:
            return fn.embedding_bag(tokens, self.embedding, padding_idx=0)
        present = (tokens > 0).float().unsqueeze(1)
        total = (present @ fn.embedding(tokens, self.embedding)).squeeze(1)
        return total / present.sum(2).clamp(min=1)

    @staticmethod
    def left_to_prove(remaining: Tensor, cost: Tensor, verdicts: list[Tensor]) -> Tensor:
        """Signals from what the neighbours still cost: sums, means and minima over them."""
        chance, weight, rival, extra, trust = verdicts
        lines, share = torch.exp(remaining), torch.exp(remaining - cost)
        # The proof might be that of a rival, with some lines more.
        cheap = 1 / (lines.unsqueeze(3) + extra.unsqueeze(1))
        signals = [
            log1p((lines - 1) @ chance),
            remaining @ weight,
            torch.log(share @ weight + 1e-3),
            -0.5 * torch.log((cheap * cheap * rival.unsqueeze(1)).sum(2) + 1e-12),
            ((remaining - cost).unsqueeze(3) * trust.unsqueeze(1)).amin(2),
            -log1p(fn.relu(1 - share) @ (4 * chance)),
        ]
        return torch.cat(signals, 2)

    def forward(self, inputs: Inputs) -> Outputs:
        texts = self.read(inputs.tokens)
        text = fn.embedding(inputs.target_texts, texts)
        target = self.target(torch.cat([self.summary_scale(inputs.summary), text], 1))

        absent = 30 * (1 - inputs.neighbours[..., :1])
        each = fn.relu(self.neighbour(self.pair_scale(inputs.neighbours)) + target.unsqueeze(1))
        each = self.neighbour_again(each)
        attention = torch.softmax(self.attention(each) - absent, 1)
        company = self.company((attention.transpose(1, 2) @ fn.relu(each)).flatten(1))
        logits = self.verdicts(fn.relu(each + company.unsqueeze(1)))
        *heads, uses = logits.split([HEADS] * 5 + [3], 2)
        verdicts = [
            torch.sigmoid(heads[0] - 3),
            torch.softmax(heads[1] - absent, 1),
            torch.softmax(heads[2] - absent, 1),
            torch.exp(8 * torch.sigmoid(heads[3] - 1) - 1),
            torch.sigmoid(heads[4]),
        ]
        cost = inputs.neighbours[..., 1].unsqueeze(1)
        unaided = self.left_to_prove(cost, cost, verdicts).squeeze(1)
        context = self.context(torch.cat([target, company, unaided / 3], 1))

        words = fn.embedding(inputs.premise_texts, texts) * fn.embedding(inputs.owners, 1 + text)
        premise = self.premise(torch.cat([self.pair_scale(inputs.premises), words], 1))
        premise = fn.relu(premise + fn.embedding(inputs.owners, self.premise_context(context)))
        helps = fn.embedding(inputs.slots, softplus(self.help(premise) - 1))
        together = log1p(inputs.given @ helps[..., :HEADS])
        best = (inputs.given.unsqueeze(3) * helps[..., HEADS:].unsqueeze(1)).amax(2)

        left = self.left_to_prove(inputs.remaining, cost, verdicts)
        # Guesses at the whole proof, less the lines that lie under the premises.
        covered = inputs.covered.unsqueeze(2)
        whole = (unaided[:, HEADS : 2 * HEADS] + self.wholes(context)).clamp(-2, 14).unsqueeze(1)
        uncovered = log1p(torch.exp(whole) * softplus(6 - 6 * torch.exp(covered - whole)) / 6)
        signals = torch.cat([left, uncovered, -covered, -together, -best], 2)
        context = context.unsqueeze(1)
        first = bend(self.first(signals, context))
        second = bend(self.second(first, context))
        lines = self.last(torch.cat([signals, first, second], 2), context)
        count = inputs.given.sum(2, keepdim=True)
        middle = FLOOR + fn.leaky_relu(lines + 1.5 - MARGIN * count, 0.05 * self.training)

        seen = [signals / 3, context + 0 * middle, middle, log1p(count)]
        widths = softplus(self.spread(torch.cat(seen, 2).detach()))
        stretch = self.stretch[0] + count.clamp(max=1) * (self.stretch[1] - self.stretch[0])
        return Outputs(middle.squeeze(2), widths * stretch, uses)
