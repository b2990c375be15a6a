"""Writes claims for `ground --decoder`. The protocol is internal.

The arguments are a count and a folder. It reads the graphs as JSON, and prints the claims as JSON.
"""

import json
import sys
from pathlib import Path

import torch

from interesting.compose import store
from interesting.compose.decoder import Decoder
from interesting.compose.graphs import batch_of, one_graph


def as_claim(text: str) -> dict[str, str | None]:
    """The claim in the decoder's `text`: prose, and from the second line a theorem's signature."""
    prose, _, signature = text.partition("\n")
    return {"text": prose, "statement": f"theorem claim {signature}" if signature else None}


def main(count: int, folder: Path) -> None:
    name = store.read_manifest(folder).get("decoder")
    if not name:
        sys.exit(f"{folder} has no decoder. Train one with `--decoder`")
    decoder, fields = Decoder(name), json.load(sys.stdin)
    decoder.blocks.load_state_dict(torch.load(folder / store.DECODER_WEIGHTS, weights_only=True))
    graphs = one_graph(fields, torch.tensor(fields["papers"]), torch.tensor(fields["theorems"]))
    torch.manual_seed(0)
    texts = decoder.write(store.load_encoder(folder)(batch_of([graphs])), count)
    json.dump([as_claim(text) for text in dict.fromkeys(texts) if text], sys.stdout)


if __name__ == "__main__":
    main(int(sys.argv[1]), Path(sys.argv[2]))
