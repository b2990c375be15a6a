"""Saves and loads a model's folder, in the format that `--model` reads."""

import json
from pathlib import Path

import torch
import xxhash
from tokenizers import Tokenizer
from torch import Tensor, nn

from interesting.export import to_onnx, weights_file
from interesting.files import write_files
from interesting.predictor.network import LOG_ONE_LINE, Inputs, Network

# The files of a model. `model.json` has the hashes of others, so it is written last.
MODEL_FILES = ("weights.pt", "model.onnx", "tokenizer.json", "model.json")

# The axes of each input that vary from batch to batch.
DYNAMIC_AXES = {
    "tokens": ["texts", "length"],
    "premises": ["premises"],
    "premise_texts": ["premises"],
    "owners": ["premises"],
    "slots": ["cases", "width"],
    "given": ["cases", "sets", "width"],
    "remaining": ["cases", "sets"],
    "covered": ["cases", "sets"],
}


class Exported(nn.Module):
    """The network as it is exported. Its one output is ln(1 + V): low end, median and high end."""

    def __init__(self, network: Network) -> None:
        super().__init__()
        self.network = network

    def forward(self, *inputs: Tensor) -> Tensor:
        median, widths, _ = self.network(Inputs(*inputs))
        low = (median - widths[..., 0]).clamp(min=LOG_ONE_LINE)
        return torch.stack([low, median, median + widths[..., 1]], 2)


def save(
    folder: Path,
    network: Network,
    tokenizer: Tokenizer,
    sample: Inputs,
    manifest: dict[str, object],
) -> None:
    """Writes the model into `folder`. `model.json` gets `manifest` and the files' hashes."""
    axes = {name: dict(enumerate(DYNAMIC_AXES.get(name, ["cases"]))) for name in Inputs._fields}
    graph = to_onnx(Exported(network.cpu()), sample._asdict(), axes, "lines")
    tokenizer_json = tokenizer.to_str().encode()
    hashes = {
        "network": xxhash.xxh3_64_hexdigest(graph),
        "tokenizer": xxhash.xxh3_64_hexdigest(tokenizer_json),
    }
    files = {
        "weights.pt": weights_file(network),
        "model.onnx": graph,
        "tokenizer.json": tokenizer_json,
        "model.json": (json.dumps(manifest | hashes, indent=2) + "\n").encode(),
    }
    write_files(folder, {name: files[name] for name in MODEL_FILES})


def load(folder: Path, network: Network) -> Tokenizer:
    """Loads the weights of the model in `folder` into `network`, and returns its tokenizer."""
    network.load_state_dict(torch.load(folder / "weights.pt", weights_only=True))
    return Tokenizer.from_file(str(folder / "tokenizer.json"))
