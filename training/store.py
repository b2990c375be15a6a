"""A model's folder, which `rust/src/model/files.rs` reads."""

import io
import json
import logging
import os
import tempfile
import warnings
from pathlib import Path

import onnx
import torch
import xxhash
from tokenizers import Tokenizer
from torch import Tensor, nn

from network import FLOOR, Inputs, Network

# The axes of each input that vary from batch to batch.
AXES = {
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
    """The network with its one output: ln(1 + V) at the low end, the middle and the high end."""

    def __init__(self, network: Network) -> None:
        super().__init__()
        self.network = network

    def forward(self, *inputs: Tensor) -> Tensor:
        middle, widths, _ = self.network(Inputs(*inputs))
        low = (middle - widths[..., 0]).clamp(min=FLOOR)
        return torch.stack([low, middle, middle + widths[..., 1]], 2)


def to_onnx(network: Network, sample: Inputs) -> bytes:
    axes = tuple(dict(enumerate(AXES.get(name, ["cases"]))) for name in Inputs._fields)
    # The exporter warns of its own internals.
    logging.getLogger("torch.onnx").setLevel(logging.ERROR)
    warnings.simplefilter("ignore")
    program = torch.onnx.export(
        Exported(network).eval(),
        tuple(sample),
        input_names=Inputs._fields,
        output_names=["lines"],
        dynamic_shapes=(axes,),
        opset_version=18,
        verbose=False,
    )
    if program is None:
        raise RuntimeError("PyTorch exported nothing")
    model = program.model_proto
    # The exporter notes the paths of this machine's files on every node.
    graph = model.graph
    for part in [graph, *graph.node, *graph.input, *graph.output, *graph.value_info]:
        part.ClearField("metadata_props")
    for weights in graph.initializer:
        weights.ClearField("metadata_props")
    onnx.checker.check_model(model)
    return bytes(model.SerializeToString())


def save(
    folder: Path, network: Network, tokenizer: Tokenizer, sample: Inputs, about: dict[str, object]
) -> None:
    """Each file appears whole, and the manifest, which vouches for the others, appears last."""
    weights = io.BytesIO()
    torch.save(network.cpu().state_dict(), weights)
    graph, words = to_onnx(network, sample), tokenizer.to_str().encode()
    hashes = {
        "network": xxhash.xxh3_64_hexdigest(graph),
        "tokenizer": xxhash.xxh3_64_hexdigest(words),
    }
    files = {
        "weights.pt": weights.getvalue(),
        "model.onnx": graph,
        "tokenizer.json": words,
        "model.json": (json.dumps(about | hashes, indent=2) + "\n").encode(),
    }
    with tempfile.TemporaryDirectory(dir=folder) as temporary:
        for name, content in files.items():
            Path(temporary, name).write_bytes(content)
        for name in files:
            os.replace(Path(temporary, name), folder / name)


def load(folder: Path, network: Network) -> Tokenizer:
    """Puts a stored model's weights into `network`."""
    network.load_state_dict(torch.load(folder / "weights.pt", weights_only=True))
    return Tokenizer.from_file(str(folder / "tokenizer.json"))
