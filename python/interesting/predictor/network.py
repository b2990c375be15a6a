"""The network that predicts V. For any weights, one more premise cannot raise its prediction.

The encodings of the target, the neighbours and the premises do not depend on which premises are
given. The given set affects only the *signals*: values that cannot rise when the set grows. They
reach the prediction only through monotone layers.

Stored models fix two kinds of name: the modules' attributes are the keys of `weights.pt`, and the
fields of `Inputs` are the inputs of `model.onnx`.
"""

import math
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional as fn

VOCABULARY_SIZE = 4096
TEXT_WIDTH = 32  # The size of a token's embedding.
WIDTH = 64  # The size of the hidden layers.
HEADS = 8  # How many signals there are of each kind.
POOLS = 4  # How many attention heads summarise the neighbours.

# Six kinds from the neighbours, three from the given premises, and the V of those premises.
SIGNALS = 9 * HEADS + 1

# Each given premise lowers ln(1 + V) by this much, so that rounding errors cannot raise it.
DROP_PER_PREMISE = 2e-5

# ln(1 + V) for a proof of one line, the lowest prediction.
LOG_ONE_LINE = math.log(2)

# e to this power, and its square, are finite in single precision.
MAX_EXPONENT = 40


class Inputs(NamedTuple):
    """A batch of cases. A case is one target theorem with several sets of given premises.

    For a prediction, `rust/predict/src/model/batch.rs` builds the same tensors.
    """

    tokens: Tensor  # [texts, length]: padded with 0
    target_texts: Tensor  # [cases]: each target's index in `tokens`
    summary: Tensor  # [cases, summary]: the features of each target
    # [cases, neighbours, pair]: the features of each neighbour, relative to the target. The first
    # is 1, or 0 for padding, and the second is the neighbour's ln(1 + V).
    neighbours: Tensor
    premises: Tensor  # [premises, pair]: the same for the premises of all cases; row 0 is padding
    premise_texts: Tensor  # [premises]: each premise's index in `tokens`
    owners: Tensor  # [premises]: the case that each premise belongs to
    slots: Tensor  # [cases, width]: each case's indices in `premises`
    given: Tensor  # [cases, sets, width]: 1 if that slot's premise is in the set
    remaining: Tensor  # [cases, sets, neighbours]: ln(1 + V) of each neighbour, given the set
    covered: Tensor  # [cases, sets]: ln(1 + V) of all the set's premises together


class Outputs(NamedTuple):
    """The network's predictions for a batch."""

    median: Tensor  # [cases, sets]: the median of ln(1 + V)
    widths: Tensor  # [cases, sets, 2]: how far the interval reaches below and above the median
    uses: Tensor  # [cases, neighbours, 3]: logits for `Batch.uses`, needed only in training


def mlp(inputs: int, hidden: int, outputs: int) -> nn.Sequential:
    return nn.Sequential(nn.Linear(inputs, hidden), nn.ReLU(), nn.Linear(hidden, outputs))


def log1p(values: Tensor) -> Tensor:
    return torch.log(1 + values)


def softplus(values: Tensor) -> Tensor:
    """ln(1 + eˣ), in a form that cannot overflow and that all providers compute alike."""
    return fn.relu(values) + log1p(torch.exp(torch.minimum(values, -values)))


def sigmoid(values: Tensor) -> Tensor:
    """1 / (1 + e⁻ˣ). ONNX Runtime's own is inexact near 0, where it multiplies large counts."""
    return 1 / (1 + torch.exp(-values.clamp(min=-MAX_EXPONENT)))


class Standardise(nn.Module):
    """Shifts and scales each feature to mean 0 and standard deviation 1, as fitted on a sample."""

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


class MonotoneLinear(nn.Module):
    """A linear layer that is increasing in each signal. The context sets its gains and biases."""

    def __init__(self, inputs: int, outputs: int, context: int) -> None:
        super().__init__()
        self.weights = nn.Parameter(torch.randn(inputs, outputs) - math.log(inputs) - 0.5)
        self.gains, self.shifts = nn.Linear(context, inputs), nn.Linear(context, outputs)

    def forward(self, signals: Tensor, context: Tensor) -> Tensor:
        gains = 2 * sigmoid(self.gains(context))
        shifted: Tensor = (signals * gains) @ self.weights.exp() + self.shifts(context)
        return shifted


def split_relu(values: Tensor) -> Tensor:
    """A monotone activation: max(x, 0) on half of the units, and min(x, 0) on the rest.

    With ReLU alone, positive weights could express maxima but not minima.
    """
    half = values.shape[-1] // 2
    return torch.cat([fn.relu(values[..., :half]), -fn.relu(-values[..., half:])], -1)


class NeighbourWeights(NamedTuple):
    """What the network expects of each neighbour. Each field is [cases, neighbours, HEADS]."""

    use_chance: Tensor  # How likely the proof is to use the neighbour.
    mean_weight: Tensor  # Its weight in a mean over the neighbours.
    min_weight: Tensor  # Its weight in a soft minimum over the neighbours.
    extra_lines: Tensor  # How many lines the proof would add to the neighbour's.
    trust: Tensor  # How much of a fall in the neighbour's V carries over to the target.


class Network(nn.Module):
    """Predicts ln(1 + V) with an interval. `summary` and `pair` are the numbers of features."""

    stretch: Tensor

    def __init__(self, summary: int, pair: int) -> None:
        super().__init__()
        self.summary_scale, self.pair_scale = Standardise(summary), Standardise(pair)
        self.embedding = nn.Parameter(0.1 * torch.randn(VOCABULARY_SIZE, TEXT_WIDTH))
        # Encode the target.
        self.target = mlp(summary + TEXT_WIDTH, 2 * WIDTH, WIDTH)
        # Encode each neighbour, pool them (`company`), and weigh each one (`verdicts`).
        self.neighbour, self.neighbour_again = nn.Linear(pair, WIDTH), nn.Linear(WIDTH, WIDTH)
        self.attention = nn.Linear(WIDTH, POOLS)
        self.company = nn.Linear(POOLS * WIDTH, WIDTH)
        self.verdicts = mlp(WIDTH, WIDTH, 5 * HEADS + 3)
        self.context = mlp(2 * WIDTH + 6 * HEADS, 2 * WIDTH, WIDTH)
        # Encode each premise, and estimate how much it shortens the proof (`help`).
        self.premise = nn.Linear(pair + TEXT_WIDTH, WIDTH)
        self.premise_context = nn.Linear(WIDTH, WIDTH)
        self.help = mlp(WIDTH, WIDTH, 2 * HEADS)
        # Estimate the proof's length with nothing given.
        self.wholes = nn.Linear(WIDTH, HEADS)
        # Turn the signals into the median, and into the interval's widths (`spread`).
        self.first = MonotoneLinear(SIGNALS, WIDTH, WIDTH)
        self.second = MonotoneLinear(WIDTH, WIDTH, WIDTH)
        self.last = MonotoneLinear(SIGNALS + 2 * WIDTH, 1, WIDTH)
        self.spread = mlp(SIGNALS + WIDTH + 2, WIDTH, 2)
        # The calibration factors of the widths: with no premise given, and with some.
        self.register_buffer("stretch", torch.ones(2))

    def embed_texts(self, tokens: Tensor) -> Tensor:
        """The mean embedding of each text."""
        if self.training:
            return fn.embedding_bag(tokens, self.embedding, padding_idx=0)
        present = (tokens > 0).float().unsqueeze(1)
        total = (present @ fn.embedding(tokens, self.embedding)).squeeze(1)
        return total / present.sum(2).clamp(min=1)

    @staticmethod
    def neighbour_signals(remaining: Tensor, cost: Tensor, weights: NeighbourWeights) -> Tensor:
        """Six kinds of signal: weighted sums, means and minima of the neighbours' V.

        `remaining` is each neighbour's ln(1 + V) given the set, and `cost` with nothing given.
        """
        lines, share = torch.exp(remaining), torch.exp(remaining - cost)
        # The proof might be a neighbour's proof plus a few lines, so take a soft minimum of those.
        inverse = 1 / (lines.unsqueeze(3) + weights.extra_lines.unsqueeze(1))
        signals = [
            log1p((lines - 1) @ weights.use_chance),
            remaining @ weights.mean_weight,
            torch.log(share @ weights.mean_weight + 1e-3),
            -0.5 * torch.log((inverse * inverse * weights.min_weight.unsqueeze(1)).sum(2) + 1e-12),
            ((remaining - cost).unsqueeze(3) * weights.trust.unsqueeze(1)).amin(2),
            -log1p(fn.relu(1 - share) @ (4 * weights.use_chance)),
        ]
        return torch.cat(signals, 2)

    def forward(self, inputs: Inputs) -> Outputs:
        texts = self.embed_texts(inputs.tokens)
        text = fn.embedding(inputs.target_texts, texts)
        target = self.target(torch.cat([self.summary_scale(inputs.summary), text], 1))

        # Subtracted from logits, this keeps padding out of a softmax.
        padding_penalty = 30 * (1 - inputs.neighbours[..., :1])
        encoded = fn.relu(self.neighbour(self.pair_scale(inputs.neighbours)) + target.unsqueeze(1))
        encoded = self.neighbour_again(encoded)
        attention = torch.softmax(self.attention(encoded) - padding_penalty, 1)
        pooled = self.company((attention.transpose(1, 2) @ fn.relu(encoded)).flatten(1))
        logits = self.verdicts(fn.relu(encoded + pooled.unsqueeze(1)))
        *heads, uses = logits.split([HEADS] * 5 + [3], 2)
        weights = NeighbourWeights(
            use_chance=sigmoid(heads[0] - 3),
            mean_weight=torch.softmax(heads[1] - padding_penalty, 1),
            min_weight=torch.softmax(heads[2] - padding_penalty, 1),
            extra_lines=torch.exp(8 * sigmoid(heads[3] - 1) - 1),
            trust=sigmoid(heads[4]),
        )
        cost = inputs.neighbours[..., 1].unsqueeze(1)
        nothing_given = self.neighbour_signals(cost, cost, weights).squeeze(1)
        context = self.context(torch.cat([target, pooled, nothing_given / 3], 1))

        words = fn.embedding(inputs.premise_texts, texts) * fn.embedding(inputs.owners, 1 + text)
        premise = self.premise(torch.cat([self.pair_scale(inputs.premises), words], 1))
        premise = fn.relu(premise + fn.embedding(inputs.owners, self.premise_context(context)))
        helps = fn.embedding(inputs.slots, softplus(self.help(premise) - 1))
        total_help = log1p(inputs.given @ helps[..., :HEADS])
        best_help = (inputs.given.unsqueeze(3) * helps[..., HEADS:].unsqueeze(1)).amax(2)

        from_neighbours = self.neighbour_signals(inputs.remaining, cost, weights)
        # Estimates of V with nothing given, minus the V of the given premises.
        covered = inputs.covered.unsqueeze(2)
        whole = nothing_given[:, HEADS : 2 * HEADS] + self.wholes(context)
        whole = whole.clamp(-2, 14).unsqueeze(1)
        uncovered = log1p(torch.exp(whole) * softplus(6 - 6 * torch.exp(covered - whole)) / 6)
        signals = torch.cat([from_neighbours, uncovered, -covered, -total_help, -best_help], 2)
        context = context.unsqueeze(1)
        first = split_relu(self.first(signals, context))
        second = split_relu(self.second(first, context))
        lines = self.last(torch.cat([signals, first, second], 2), context)
        count = inputs.given.sum(2, keepdim=True)
        excess = lines + 1.5 - DROP_PER_PREMISE * count
        median = LOG_ONE_LINE + fn.leaky_relu(excess, 0.05 * self.training)

        interval_inputs = [signals / 3, context + 0 * median, median, log1p(count)]
        widths = softplus(self.spread(torch.cat(interval_inputs, 2).detach()))
        stretch = self.stretch[0] + count.clamp(max=1) * (self.stretch[1] - self.stretch[0])
        return Outputs(median.squeeze(2), widths * stretch, uses)
