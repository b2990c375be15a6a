"""Saves and loads the folder that `ground --encoder` and `ground --decoder` read."""

import json
from pathlib import Path
from typing import Any

import torch
import xxhash
from torch import Tensor, nn

from interesting.compose.encoder import Encoded, Encoder
from interesting.compose.graphs import Graphs
from interesting.export import to_onnx, weights_file

MANIFEST = "encoder.json"
DECODER_WEIGHTS = "decoder.pt"

# The manifest has the network's hash, so it is written last.
FILES = (DECODER_WEIGHTS, "encoder.pt", "encoder.onnx", MANIFEST)

# The axes of each input that vary from graph to graph.
DYNAMIC_AXES = {
    "papers": {1: "papers"},
    "citations": {1: "papers", 2: "papers"},
    "theorems": {1: "theorems"},
    "features": {1: "theorems"},
    "premises": {1: "theorems", 2: "theorems"},
}


class Exported(nn.Module):
    """The encoder as it is exported. Its one output is each theorem's score: the mean of the
    encoder's and the formula's, which ranks new modules better than the encoder's alone."""

    def __init__(self, encoder: Encoder) -> None:
        super().__init__()
        self.encoder = encoder

    def forward(self, *inputs: Tensor) -> Tensor:
        graphs = Graphs(*inputs)
        encoded: Encoded = self.encoder(graphs)
        return (encoded.scores.unsqueeze(2) + graphs.features[..., :1]) / 2


def encoder_files(encoder: Encoder, manifest: dict[str, Any]) -> dict[str, bytes]:
    """The files of `encoder`. The manifest gets `manifest`, the network's sizes and its hash."""
    dimension, features = encoder.formal.down.in_features, len(encoder.centre)
    shapes = [(2, dimension), (2, 2), (3, dimension), (3, features), (3, 3)]
    sample = {name: torch.ones(1, *s) for name, s in zip(Graphs._fields, shapes, strict=True)}
    network = to_onnx(Exported(encoder.cpu()), sample, DYNAMIC_AXES, "scores")
    manifest = manifest | {
        "dimension": dimension,
        "features": features,
        "without": sorted(encoder.without),
        "network": xxhash.xxh3_64_hexdigest(network),
    }
    return {
        "encoder.pt": weights_file(encoder),
        "encoder.onnx": network,
        MANIFEST: (json.dumps(manifest, indent=2) + "\n").encode(),
    }


def read_manifest(folder: Path) -> dict[str, Any]:
    manifest: dict[str, Any] = json.loads((folder / MANIFEST).read_bytes())
    return manifest


def load_encoder(folder: Path) -> Encoder:
    manifest = read_manifest(folder)
    encoder = Encoder(manifest["dimension"], manifest["features"], manifest["without"])
    encoder.load_state_dict(torch.load(folder / "encoder.pt", weights_only=True))
    return encoder.eval()
