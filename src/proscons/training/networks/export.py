"""A module's two files: its graph for onnxruntime, and its weights for training on in torch."""

import warnings
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn


def save_weights(module: nn.Module, path: Path) -> None:
    weights: dict[str, Any] = {name: tensor.numpy() for name, tensor in module.state_dict().items()}
    np.savez(path, **weights)


def load_weights(module: nn.Module, path: Path) -> None:
    with np.load(path) as weights:
        module.load_state_dict({name: torch.from_numpy(weights[name]) for name in weights})


def export_graph(module: nn.Module, path: Path, example: Mapping[str, Tensor], outputs: Sequence[str]) -> None:
    """Every input and output may have any number of rows, and `vectors` any number of words."""
    axes = {name: {0: f"rows_of_{name}"} for name in (*example, *outputs)}
    if "vectors" in axes:
        axes["vectors"][1] = "words"
    with warnings.catch_warnings():
        # The tracing exporter calls itself deprecated, but it alone exports an LSTM of any length.
        warnings.simplefilter("ignore")
        torch.onnx.export(
            module.eval(),
            tuple(example.values()),
            path,
            input_names=list(example),
            output_names=list(outputs),
            dynamic_axes=axes,
            opset_version=18,
            dynamo=False,
        )
