"""Makes the prompts, and the warm-up's examples: laws that the offline search has proved."""

import json
import os
import random
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from typing import TypedDict

from tqdm import tqdm

from interesting import Client, InterestingError, Proposal, Reward
from interesting.conjecturer.settings import Settings

# With how many different prompts one law is shown.
PROMPTS_PER_LAW = 2

# Each search keeps about two cores busy.
CORES_PER_SEARCH = 2


class Message(TypedDict):
    role: str
    content: str


class Context(TypedDict):
    """One premise set, as a prompt."""

    split: str
    prompt: list[Message]
    given: list[str]
    definitions: list[str]  # The functions that the prompt shows.


class Example(TypedDict):
    """A prompt, and a proved law as its answer."""

    prompt: list[Message]
    completion: list[Message]


def contexts(client: Client, settings: Settings) -> list[Context]:
    """The premise sets for training and for validation. The latter come from other modules."""
    lines = client.run(
        *["dataset", "--premise-sets", "--prompts", "--split-by=module"],
        f"--seed={settings.seed}",
        f"--set-size={settings.set_size}",
        f"--train-sets={settings.train_sets}",
        f"--validation-sets={settings.validation_sets}",
    )
    return [
        Context(
            split=line["split"],
            prompt=[Message(role="user", content=line["prompt"])],
            given=line["given"],
            definitions=[
                name
                for name in (definition["name"] for definition in line["definitions"])
                if f"\ndef {name} " in line["prompt"]
            ],
        )
        for line in map(json.loads, lines.rstrip("\n").split("\n"))
    ]


def proved_laws(client: Client, definition: str, settings: Settings) -> list[str]:
    """The statements about `definition` that a search proves."""
    options = [f"--about={definition}", f"--seconds={settings.search_seconds}", "--top=0"]
    try:
        answer = json.loads(client.run("suggest", *options, "--offline", "--format=json"))
    except InterestingError as error:
        tqdm.write(f"no laws about {definition}: {error}", file=sys.stderr)
        return []
    return [law["statement"] for law in answer["conjectures"] if law["status"] == "proved"]


def warm_up_examples(client: Client, training: list[Context], settings: Settings) -> list[Example]:
    """Laws about the commonest definitions, each with prompts for which it earns a reward."""
    counts = Counter(name for context in training for name in context["definitions"])
    subjects = [name for name, _ in counts.most_common(settings.searches)]
    with ThreadPoolExecutor(max(1, (os.cpu_count() or 1) // CORES_PER_SEARCH)) as threads:
        searches = threads.map(lambda name: proved_laws(client, name, settings), subjects)
        laws = list(tqdm(searches, "Searching for laws", total=len(subjects)))

    rng, pairs = random.Random(settings.seed), []
    for subject, statements in zip(subjects, laws, strict=True):
        fitting = [context for context in training if subject in context["definitions"]]
        for statement in statements:
            reply = f"<<<STATEMENT>>> {statement} <<<END>>>"
            drawn = rng.sample(fitting, min(PROMPTS_PER_LAW, len(fitting)))
            pairs += [(context, reply) for context in drawn]
    proposals = [Proposal(given=context["given"], response=reply) for context, reply in pairs]
    examples = [
        Example(prompt=context["prompt"], completion=[Message(role="assistant", content=reply)])
        for (context, reply), earned in zip(pairs, client.reward(proposals, test=True), strict=True)
        if isinstance(earned, Reward) and earned.reason == "valid"
    ]
    if not examples:
        raise InterestingError(
            "the searches proved no law to warm up on. Raise --searches or --search-seconds."
        )
    return examples
