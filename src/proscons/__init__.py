"""The pros and cons of Norwegian and English reviews."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from proscons.api.labelling import label
    from proscons.api.model import Model, classify, extract, extract_many, load, summarize
    from proscons.api.results import Analysis, Prediction, Summary
    from proscons.errors import InputError
    from proscons.findings.results import Finding, Sentence
    from proscons.themes.summaries import Theme

__all__ = [
    "Analysis",
    "Finding",
    "InputError",
    "Model",
    "Prediction",
    "Sentence",
    "Summary",
    "Theme",
    "classify",
    "extract",
    "extract_many",
    "label",
    "load",
    "summarize",
]

# The names load on first use, so that `proscons --help` does not wait for numpy.
_HOMES = ("errors", "findings.results", "themes.summaries", "api.results", "api.model", "api.labelling")

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        for home in _HOMES if name in __all__ else ():
            if hasattr(module := import_module(f"proscons.{home}"), name):
                globals()[name] = getattr(module, name)
                return globals()[name]
        raise AttributeError(f"module 'proscons' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__
