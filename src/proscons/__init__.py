"""The pros and cons of Norwegian, English, Danish and Swedish reviews."""

import os
import sys
from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from proscons.api.evaluating import Evaluation, evaluate
    from proscons.api.experiments import Crossval, crossval
    from proscons.api.indexing import Indexing, index
    from proscons.api.labelling import label
    from proscons.api.model import (
        Model,
        classify,
        extract,
        extract_frame,
        extract_many,
        load,
        summarize,
        summarize_groups,
    )
    from proscons.api.results import Analysis, Prediction, Summary
    from proscons.api.searching import Hits, search
    from proscons.api.training import Training, train
    from proscons.errors import InputError, NoBetterError
    from proscons.findings.results import Finding, Sentence
    from proscons.themes.results import Theme

__all__ = [
    "Analysis",
    "Crossval",
    "Evaluation",
    "Finding",
    "Hits",
    "Indexing",
    "InputError",
    "Model",
    "NoBetterError",
    "Prediction",
    "Sentence",
    "Summary",
    "Theme",
    "Training",
    "classify",
    "crossval",
    "evaluate",
    "extract",
    "extract_frame",
    "extract_many",
    "index",
    "label",
    "load",
    "search",
    "summarize",
    "summarize_groups",
    "train",
]

# Nothing may report on the user. These libraries read their switch when they are imported, and every path to them,
# in a worker process too, leads through this file first.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
if "onnxruntime" in sys.modules and os.environ["ORT_DISABLE_TELEMETRY"] == "1":
    sys.modules["onnxruntime"].disable_telemetry_events()

# The names load on first use, so that `proscons --help` does not wait for numpy.
_HOMES = (
    "errors",
    "findings.results",
    "themes.results",
    "api.results",
    "api.model",
    "api.labelling",
    "api.evaluating",
    "api.searching",
    "api.indexing",
    "api.experiments",
    "api.training",
)

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        for home in _HOMES if name in __all__ else ():
            if hasattr(module := import_module(f"proscons.{home}"), name):
                globals()[name] = getattr(module, name)
                return globals()[name]
        raise AttributeError(f"module 'proscons' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__
