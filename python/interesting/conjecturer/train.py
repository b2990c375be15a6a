"""The two stages of training: a supervised warm-up, and GRPO on the tested reward."""

from pathlib import Path
from typing import Any

import torch
from datasets import Dataset
from trl import GRPOConfig, GRPOTrainer, SFTConfig, SFTTrainer

from interesting import Client
from interesting.conjecturer.examples import Context, Example, Message
from interesting.conjecturer.rewards import rewards
from interesting.conjecturer.settings import Settings


def shared_config(settings: Settings, folder: Path) -> dict[str, Any]:
    """The fields that both trainers' configurations have."""
    return {
        "output_dir": str(folder),
        "per_device_train_batch_size": settings.batch_size,
        "seed": settings.seed,
        "bf16": settings.bf16,
        "use_cpu": not torch.accelerator.is_available(),
        # Computing activations twice saves a GPU's memory, and only costs a CPU's time.
        "gradient_checkpointing": torch.accelerator.is_available(),
        "model_init_kwargs": {"dtype": "float32"},
        "logging_steps": 1,
        "save_strategy": "no",
        "report_to": "none",
    }


def warm_up(examples: list[Example], settings: Settings, folder: Path) -> None:
    """Trains the base model to answer with proved laws, and saves it in `folder`."""
    config = SFTConfig(
        **shared_config(settings, folder),
        max_steps=settings.warm_up_steps,
        learning_rate=settings.warm_up_rate,
        warmup_steps=settings.warm_up_steps // 10,
        max_length=None,
    )
    trainer = SFTTrainer(settings.base, config, train_dataset=Dataset.from_list(examples))
    trainer.train()
    trainer.save_model()


def grpo(
    client: Client, start: Path, contexts: list[Context], settings: Settings, folder: Path
) -> None:
    """Trains the model in `start` on the tested reward, and saves it in `folder`."""

    def tested(completions: list[list[Message]], given: list[list[str]], **_: Any) -> list[Any]:
        replies = [messages[-1]["content"] for messages in completions]
        return [earned.reward for earned in rewards(client, replies, given)]

    own = {
        "max_steps": settings.steps,
        "learning_rate": settings.rate,
        "num_generations": settings.generations,
        "max_completion_length": settings.reply_tokens,
    }
    config = GRPOConfig(**shared_config(settings, folder) | own | settings.grpo)
    trainer = GRPOTrainer(str(start), tested, config, train_dataset=Dataset.from_list(contexts))
    trainer.train()
    trainer.save_model()
