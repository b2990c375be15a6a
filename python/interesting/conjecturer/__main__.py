"""Goes from a Lake project to a trained conjecturer, and prints how each stage has done."""

import contextlib
import os
import sys
from functools import partial
from typing import Any

from interesting import Client, InterestingError
from interesting.conjecturer.settings import Settings, parse


def run(client: Client, settings: Settings) -> dict[str, Any]:
    """Does the stages that the folder lacks. Returns the measures of each model."""
    # These take seconds to import, which `--help` should not wait for.
    from interesting.conjecturer import examples, train
    from interesting.conjecturer.evaluate import evaluate
    from interesting.conjecturer.folder import Folder

    folder = Folder(settings)
    contexts = folder.data("contexts.json", partial(examples.contexts, client, settings))
    training = [context for context in contexts if context["split"] == "train"]
    held_out = [context for context in contexts if context["split"] == "validation"]
    laws = folder.data("laws.json", partial(examples.warm_up_examples, client, training, settings))
    if settings.prepare_only:
        return {}
    warm = folder.model("warm-up", partial(train.warm_up, laws, settings))
    final = folder.model("model", partial(train.grpo, client, warm, training, settings))
    models = {"base": settings.base, "warm-up": str(warm), "grpo": str(final)}
    return {
        stage: folder.data(f"{stage}.json", partial(evaluate, client, model, held_out, settings))
        for stage, model in models.items()
    }


def main() -> None:
    settings = parse()
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    client = Client(".", settings.modules, settings.program)
    try:
        # The trainers log to the standard output, which is for the result.
        with client, contextlib.redirect_stdout(sys.stderr):
            measures = run(client, settings)
    except (InterestingError, OSError) as error:
        sys.exit(f"conjecturer: {error}")
    except KeyboardInterrupt:
        sys.exit(130)
    if measures:
        print("model    mean reward  valid  distinct valid")
    for stage, found in measures.items():
        reward, valid, distinct = found["mean_reward"], found["valid"], found["distinct_valid"]
        print(f"{stage:8} {reward:11.3f} {valid:6.0%} {distinct:15}")


main()
