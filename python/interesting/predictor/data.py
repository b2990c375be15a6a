"""Reads the examples that `interesting dataset --tensors` writes, and makes batches of them.

A *case* is one target theorem with up to four sets of given premises. A group of the dataset is two
cases: one for its root, and one for its lemma. A *single* is a case outside any group, with the
sets that a user might give: none, a few cited premises, a deeper lemma, or unrelated theorems.

The files are written by `rust/research/src/dataset/tensors.rs`.
"""

import json
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from tokenizers import Regex, Tokenizer, models, normalizers, pre_tokenizers, trainers
from torch import Tensor

from interesting.predictor.network import VOCABULARY_SIZE, Inputs

# The most tokens that the network reads of one text.
MAX_TEXT_TOKENS = 512
SHAPE = ["summary", "pair", "neighbours", "rows"]


class Batch(NamedTuple):
    """The network's inputs for some cases, and what it should predict for them."""

    inputs: Inputs
    labels: Tensor  # [cases, sets]: V, or 0 for a set that has no label
    # [cases, neighbours, 3]: whether the real proof cites the neighbour, whether it depends on it,
    # and the share of its lines that it has in common with the neighbour's proof.
    uses: Tensor


class Part(NamedTuple):
    """The training part, the validation part, or a sample of one, as indices of cases."""

    roots: Tensor  # The root of each group. The group's lemma is the next case.
    singles: Tensor


class Examples:
    """All the cases of a dataset, in memory."""

    def __init__(self, folder: Path) -> None:
        def load(name: str, dtype: type, *shape: int) -> Tensor:
            return torch.from_numpy(np.fromfile(folder / name, dtype).reshape(-1, *shape))

        header = json.loads((folder / "header").read_bytes())
        self.format: int = header["format"]
        self.texts: list[str] = header["texts"]
        summary, pair, neighbours, rows = map(header["shape"].get, SHAPE)
        cases = load("cases", np.int32, 4).long()
        # `targets` indexes `summary`, `neighbours` and `uses`, which cases of one theorem share.
        self.targets, self.target_texts, self.premise_counts, held_out = cases.unbind(1)
        self.premise_starts = self.premise_counts.cumsum(0) - self.premise_counts
        self.labels = load("labels", np.int32, rows)
        self.remaining = load("remaining", np.float32, rows, neighbours)
        self.covered = load("covered", np.float32, rows)
        self.summary = load("summary", np.float32, summary)
        self.neighbours = load("neighbours", np.float32, neighbours, pair)
        self.uses = load("uses", np.float32, neighbours, 3)
        self.premises = load("premises", np.float32, pair)
        self.premise_texts = load("premise_texts", np.int32).long()
        self.given = load("given", np.uint8, rows)
        self.tokens = torch.zeros(len(self.texts), 1, dtype=torch.int32)

        first_single = 2 * header["groups"]
        roots, singles = torch.arange(0, first_single, 2), torch.arange(first_single, len(cases))
        self.train, self.validation = (
            Part(roots[held_out[roots] == side], singles[held_out[singles] == side])
            for side in [0, 1]
        )

    def fit_tokenizer(self) -> Tokenizer:
        """Trains a tokenizer that splits names into words, so that it can read new names too."""
        tokenizer = Tokenizer(models.BPE(unk_token="[UNK]"))
        boundary = Regex(r"[._]|(?<=[a-z0-9])(?=[A-Z])")
        steps = [normalizers.Replace(boundary, " "), normalizers.Lowercase()]
        tokenizer.normalizer = normalizers.Sequence(steps)
        tokenizer.pre_tokenizer = pre_tokenizers.WhitespaceSplit()
        trainer = trainers.BpeTrainer(
            vocab_size=VOCABULARY_SIZE, special_tokens=["[PAD]", "[UNK]"], show_progress=False
        )
        training_texts = self.target_texts[torch.cat(self.train)].unique().tolist()
        tokenizer.train_from_iterator((self.texts[text] for text in training_texts), trainer)
        tokenizer.enable_truncation(MAX_TEXT_TOKENS)
        return tokenizer

    def tokenize(self, tokenizer: Tokenizer) -> None:
        texts = [torch.tensor(text.ids or [0]).int() for text in tokenizer.encode_batch(self.texts)]
        self.tokens = torch.nn.utils.rnn.pad_sequence(texts, batch_first=True)

    def batch(self, cases: Tensor) -> Batch:
        """The batch of the cases with these indices."""
        counts, targets = self.premise_counts[cases], self.targets[cases]
        columns = torch.arange(max(1, int(counts.max())))
        present = columns < counts[:, None]
        padding = torch.zeros(1, dtype=torch.long)
        premises = torch.cat([padding, (self.premise_starts[cases, None] + columns)[present]])
        slots = present.flatten().cumsum(0).view_as(present) * present
        texts = torch.cat([self.target_texts[cases], self.premise_texts[premises]])
        texts, text_indices = texts.unique(return_inverse=True)
        tokens = self.tokens[texts]
        inputs = Inputs(
            tokens=tokens[:, : max(1, int(tokens.any(0).sum()))],
            target_texts=text_indices[: len(cases)].int(),
            summary=self.summary[targets],
            neighbours=self.neighbours[targets],
            premises=self.premises[premises],
            premise_texts=text_indices[len(cases) :].int(),
            owners=torch.cat([padding, present.nonzero()[:, 0]]).int(),
            slots=slots.int(),
            given=(self.given[premises][slots] * present[..., None]).transpose(1, 2).float(),
            remaining=self.remaining[cases],
            covered=self.covered[cases],
        )
        return Batch(inputs, self.labels[cases].float(), self.uses[targets])

    def batch_of_part(self, part: Part) -> Batch:
        """The batch of `part`: its roots, then their lemmas, then its singles."""
        return self.batch(torch.cat([part.roots, part.roots + 1, part.singles]))
