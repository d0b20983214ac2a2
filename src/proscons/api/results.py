"""The public results."""

from dataclasses import dataclass

from proscons.findings.results import Findings


class Analysis(Findings):
    """One review: its `status`, all its `sentences`, and its `pros` and `cons`, the surest first."""

    __slots__ = ()


@dataclass(slots=True)
class Prediction:
    """One sentence's net verdict, and the probability of each of the model's labels."""

    label: str
    probabilities: dict[str, float]
