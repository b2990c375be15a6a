"""Measures a model on held-out contexts, with one sampled reply to each."""

from collections import Counter
from statistics import mean, stdev
from typing import Any

import torch
from tqdm import tqdm
from transformers import AutoModelForCausalLM, AutoTokenizer, set_seed

from interesting import Client
from interesting.conjecturer.examples import Context
from interesting.conjecturer.rewards import rewards
from interesting.conjecturer.settings import Settings

# The temperature at which `discover` asks for conjectures.
TEMPERATURE = 0.9


def sample_replies(name: str, contexts: list[Context], settings: Settings) -> list[str]:
    """One reply of the model `name` to each of `contexts`."""
    set_seed(settings.seed)
    tokenizer: Any = AutoTokenizer.from_pretrained(name, padding_side="left")
    dtype = torch.bfloat16 if settings.bf16 else torch.float32
    model: Any = AutoModelForCausalLM.from_pretrained(name, dtype=dtype, device_map="auto")
    replies: list[str] = []
    for start in tqdm(range(0, len(contexts), settings.batch_size), "Sampling replies"):
        prompts = [context["prompt"] for context in contexts[start : start + settings.batch_size]]
        inputs = tokenizer.apply_chat_template(
            prompts, add_generation_prompt=True, padding=True, return_tensors="pt"
        ).to(model.device)
        tokens = model.generate(
            **inputs,
            do_sample=True,
            temperature=TEMPERATURE,
            max_new_tokens=settings.reply_tokens,
            use_cache=True,
        )
        new = tokens[:, inputs["input_ids"].shape[1] :]
        replies += tokenizer.batch_decode(new, skip_special_tokens=True)
    return replies


def evaluate(client: Client, name: str, contexts: list[Context], settings: Settings) -> Any:
    """The mean reward of the model `name`, its share of valid statements, and its replies."""
    replies = sample_replies(name, contexts, settings)
    earned = rewards(client, replies, [context["given"] for context in contexts])
    values, pairs = [each.reward for each in earned], list(zip(replies, earned, strict=True))
    valid = [reply for reply, each in pairs if each.reason == "valid"]
    return {
        "mean_reward": mean(values),
        "standard_error": stdev(values) / len(values) ** 0.5 if len(values) > 1 else None,
        "valid": len(valid) / len(replies),
        "distinct_valid": len(set(valid)),
        "reasons": Counter(each.reason for each in earned),
        "replies": [{"reply": reply, "reason": each.reason} for reply, each in pairs],
    }
