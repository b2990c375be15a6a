"""Turns a trained network into the content of its files."""

import io
import logging
import warnings
from collections.abc import Mapping

import onnx
import torch
from torch import Tensor, nn


def weights_file(network: nn.Module) -> bytes:
    """The weights of `network`, for `torch.load`. This moves it to the CPU."""
    file = io.BytesIO()
    torch.save(network.cpu().state_dict(), file)
    return file.getvalue()


def to_onnx(
    network: nn.Module,
    sample: Mapping[str, Tensor],
    axes: Mapping[str, Mapping[int, str]],
    output: str,
) -> bytes:
    """`network` in ONNX. `sample` has its inputs in order, and `axes` names those that may vary."""
    # The exporter warns about its own internals, which a user can do nothing about.
    logging.getLogger("torch.onnx").setLevel(logging.ERROR)
    warnings.simplefilter("ignore")
    program = torch.onnx.export(
        network.eval(),
        tuple(sample.values()),
        input_names=list(sample),
        output_names=[output],
        dynamic_shapes=(tuple(axes[name] for name in sample),),
        opset_version=18,
        verbose=False,
    )
    if program is None:
        raise RuntimeError("PyTorch exported nothing")
    model = program.model_proto
    # The exporter records local file paths on every node. Keep them out of the model.
    graph = model.graph
    for part in [graph, *graph.node, *graph.input, *graph.output, *graph.value_info]:
        part.ClearField("metadata_props")
    for weights in graph.initializer:
        weights.ClearField("metadata_props")
    onnx.checker.check_model(model)
    return bytes(model.SerializeToString())
