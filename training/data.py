"""Reads the examples that `rust/src/dataset/tensors.rs` writes, and cuts batches from them."""

import json
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from tokenizers import Regex, Tokenizer, models, normalizers, pre_tokenizers, trainers
from torch import Tensor

from network import TOKENS, Inputs

LONGEST_TEXT = 512
SHAPE = ["summary", "pair", "neighbours", "rows"]


class Batch(NamedTuple):
    inputs: Inputs
    labels: Tensor  # [cases, sets], V, or 0 where there is nothing to learn
    uses: Tensor  # [cases, neighbours, 3]


class Part(NamedTuple):
    """A part of the split, as numbers of cases. The case of a group's lemma follows its root's."""

    roots: Tensor
    alone: Tensor


class Examples:
    def __init__(self, folder: Path) -> None:
        def load(name: str, kind: type, *shape: int) -> Tensor:
            return torch.from_numpy(np.fromfile(folder / name, kind).reshape(-1, *shape))

        header = json.loads((folder / "header").read_bytes())
        self.format: int = header["format"]
        self.texts: list[str] = header["texts"]
        summary, pair, neighbours, rows = map(header["shape"].get, SHAPE)
        cases = load("cases", np.int32, 4).long()
        self.outlooks, self.target_texts, self.counts, held_out = cases.unbind(1)
        self.starts = self.counts.cumsum(0) - self.counts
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

        first_alone = 2 * header["groups"]
        both = [torch.arange(0, first_alone, 2), torch.arange(first_alone, len(cases))]
        self.train, self.validation = (
            Part(*(numbers[held_out[numbers] == side] for numbers in both)) for side in [0, 1]
        )

    def fit_tokenizer(self) -> Tokenizer:
        """Pieces of names, so that a new name is read by the words in it."""
        tokenizer = Tokenizer(models.BPE(unk_token="[UNK]"))
        boundary = Regex(r"[._]|(?<=[a-z0-9])(?=[A-Z])")
        steps = [normalizers.Replace(boundary, " "), normalizers.Lowercase()]
        tokenizer.normalizer = normalizers.Sequence(steps)
        tokenizer.pre_tokenizer = pre_tokenizers.WhitespaceSplit()
        trainer = trainers.BpeTrainer(
            vocab_size=TOKENS, special_tokens=["[PAD]", "[UNK]"], show_progress=False
        )
        own = self.target_texts[torch.cat(self.train)].unique().tolist()
        tokenizer.train_from_iterator((self.texts[text] for text in own), trainer)
        tokenizer.enable_truncation(LONGEST_TEXT)
        return tokenizer

    def tokenize(self, tokenizer: Tokenizer) -> None:
        texts = [torch.tensor(text.ids or [0]).int() for text in tokenizer.encode_batch(self.texts)]
        self.tokens = torch.nn.utils.rnn.pad_sequence(texts, batch_first=True)

    def batch(self, cases: Tensor) -> Batch:
        counts, outlooks = self.counts[cases], self.outlooks[cases]
        places = torch.arange(max(1, int(counts.max())))
        present = places < counts[:, None]
        blank = torch.zeros(1, dtype=torch.long)
        premises = torch.cat([blank, (self.starts[cases, None] + places)[present]])
        slots = present.flatten().cumsum(0).view_as(present) * present
        texts = torch.cat([self.target_texts[cases], self.premise_texts[premises]])
        texts, numbers = texts.unique(return_inverse=True)
        tokens = self.tokens[texts]
        inputs = Inputs(
            tokens=tokens[:, : max(1, int(tokens.any(0).sum()))],
            target_texts=numbers[: len(cases)].int(),
            summary=self.summary[outlooks],
            neighbours=self.neighbours[outlooks],
            premises=self.premises[premises],
            premise_texts=numbers[len(cases) :].int(),
            owners=torch.cat([blank, present.nonzero()[:, 0]]).int(),
            slots=slots.int(),
            given=(self.given[premises][slots] * present[..., None]).transpose(1, 2).float(),
            remaining=self.remaining[cases],
            covered=self.covered[cases],
        )
        return Batch(inputs, self.labels[cases].float(), self.uses[outlooks])

    def of_part(self, part: Part) -> Batch:
        """The roots, then their lemmas, then the theorems alone."""
        return self.batch(torch.cat([part.roots, part.roots + 1, part.alone]))
