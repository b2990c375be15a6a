"""The options of a training run."""

import argparse
import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from interesting.arguments import positive


@dataclass(frozen=True)
class Settings:
    """The parsed options. `parse` documents each."""

    modules: list[str]
    out: Path
    base: str
    program: Path | None
    seed: int
    train_sets: int
    validation_sets: int
    set_size: int
    searches: int
    search_seconds: int
    warm_up_steps: int
    warm_up_rate: float
    steps: int
    rate: float
    generations: int
    batch_size: int
    reply_tokens: int
    bf16: bool
    grpo: dict[str, Any]
    prepare_only: bool


def json_object(text: str) -> dict[str, Any]:
    if not isinstance(value := json.loads(text), dict):
        raise argparse.ArgumentTypeError("must be a JSON object")
    return value


def parse() -> Settings:
    parser = argparse.ArgumentParser(
        "python -m interesting.conjecturer",
        description="Trains a language model to write conjectures on the project in this folder.",
        formatter_class=argparse.ArgumentDefaultsHelpFormatter,
    )
    add = parser.add_argument

    def count(name: str, default: int, text: str) -> None:
        add(name, type=positive, default=default, metavar="N", help=text)

    add("modules", nargs="*", metavar="MODULE", help="what to learn from, as for `score`")
    add("--out", type=Path, required=True, metavar="FOLDER", help="where the models go")
    add("--base", default="HuggingFaceTB/SmolLM2-135M-Instruct", help="a chat model, or its folder")
    add("--program", type=Path, help="an installed `interesting`, to run without `lake exe`")
    add("--seed", type=int, default=31, help="the seed of the split, the sets and the training")
    count("--train-sets", 10_000, "the most premise sets to train on")
    count("--validation-sets", 512, "the most premise sets to measure on, from held-out modules")
    count("--set-size", 16, "the most premises in a prompt")
    count("--searches", 100, "for how many definitions laws are searched, for the warm-up")
    count("--search-seconds", 20, "the time limit of each search")
    count("--warm-up-steps", 200, "the steps of supervised training")
    add("--warm-up-rate", type=float, default=2e-5, help="its peak learning rate")
    count("--steps", 75, "the steps of GRPO")
    add("--rate", type=float, default=1e-6, help="its peak learning rate")
    count("--generations", 8, "how many replies to one prompt GRPO compares")
    count("--batch-size", 8, "the examples or replies in a step, on each device")
    count("--reply-tokens", 128, "the most tokens in a reply")
    add("--bf16", action="store_true", help="compute in bfloat16, where the hardware has it")
    add("--grpo", type=json_object, default={}, metavar="JSON", help="more fields of GRPOConfig")
    add("--prepare-only", action="store_true", help="stop once the examples are written")
    settings = Settings(**vars(parser.parse_intermixed_args()))
    if settings.generations < 2:
        parser.error("GRPO needs --generations of 2 or more")
    return settings
