"""The decoder: a pretrained language model that stays frozen, with cross-attention to the fused
nodes of both graphs after some of its layers. Only that attention is trained."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional as fn
from transformers import AutoModelForCausalLM, AutoTokenizer
from transformers.utils import logging

from interesting.compose.encoder import WIDTH, CrossAttention, Encoded

# How many layers get cross-attention. They are evenly spaced in the upper half, so that training
# has no gradients to compute below it.
BLOCKS = 4

# The size of the attention's queries, keys and values.
INNER_WIDTH = 256

# What comes before each claim.
PROMPT = "Theorem:"

# The most tokens of a claim.
MAX_TOKENS = 80

# The temperature at which claims are sampled.
TEMPERATURE = 0.7


class Decoder(nn.Module):
    """Writes claims for graphs. `name` is a language model's folder, or its name on the hub."""

    def __init__(self, name: str) -> None:
        super().__init__()
        logging.disable_progress_bar()
        self.tokenizer = AutoTokenizer.from_pretrained(name)
        self.model = AutoModelForCausalLM.from_pretrained(name, dtype=torch.float32)
        self.model.requires_grad_(False)
        layers = getattr(self.model.base_model, "layers", None)
        if layers is None:
            raise ValueError(f"{name} has no `layers`, as models of Llama's kind do")
        places = torch.linspace(len(layers) // 2, len(layers) - 1, BLOCKS).long().unique().tolist()
        width = self.model.config.hidden_size
        self.blocks = nn.ModuleList(CrossAttention(width, WIDTH, INNER_WIDTH) for _ in places)
        for place, block in zip(places, self.blocks, strict=True):
            layers[place].register_forward_hook(partial(self.attend, block))
        self.memory: tuple[Tensor, ...] = ()

    def attend(self, block: nn.Module, _layer: nn.Module, _inputs: Any, states: Tensor) -> Tensor:
        """`states` after `block` has read the graphs. The change is in proportion to their size."""
        read: Tensor = block(states, *self.memory)
        return states + read * states.detach().square().mean(2, keepdim=True).sqrt()

    def losses(self, fused: Tensor, present: Tensor, claims: Sequence[str]) -> Tensor:
        """The cross-entropy per token of each of `claims`, given the nodes of its graphs."""
        prompt, end = self.tokenizer.encode(PROMPT), self.tokenizer.eos_token_id
        rows = [[*self.tokenizer.encode(f" {claim}")[:MAX_TOKENS], end] for claim in claims]
        labels = nn.utils.rnn.pad_sequence(list(map(torch.tensor, rows)), True, padding_value=-1)
        tokens = torch.cat([torch.tensor([prompt] * len(rows)), labels[:, :-1].clamp(min=0)], 1)
        self.memory = (fused, present)
        logits = self.model(tokens.to(fused.device), use_cache=False).logits[:, len(prompt) - 1 :]
        labels = labels.to(fused.device)
        each = fn.cross_entropy(
            logits.flatten(0, 1), labels.flatten(), ignore_index=-1, reduction="none"
        )
        return each.view_as(labels).sum(1) / (labels >= 0).sum(1)

    @torch.no_grad()
    def write(self, encoded: Encoded, count: int) -> list[str]:
        """Samples `count` claims for one pair of graphs."""
        self.memory = (encoded.fused, encoded.present)
        prompt = torch.tensor([self.tokenizer.encode(PROMPT)] * count, device=encoded.fused.device)
        end = self.tokenizer.eos_token_id
        tokens = self.model.generate(
            prompt,
            attention_mask=torch.ones_like(prompt),
            do_sample=True,
            temperature=TEMPERATURE,
            max_new_tokens=MAX_TOKENS,
            eos_token_id=end,
            pad_token_id=end,
        )
        texts = self.tokenizer.batch_decode(tokens[:, prompt.shape[1] :], skip_special_tokens=True)
        return [text.strip() for text in texts]
