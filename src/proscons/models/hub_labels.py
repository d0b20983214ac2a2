"""Mapping the labels of other people's sentiment classifiers to ours."""

import re

import numpy as np

from proscons.models.classifier import Floats
from proscons.text.labels import CON, NEUTRAL, PRO, VERDICTS, ordered_labels, standard_label

_STARS = re.compile(r"([1-5]) ?stars?", re.IGNORECASE)
_DEGREE = re.compile(
    r"^(?:very|strong|strongly|extremely|highly|somewhat|slightly|mildly|weak|weakly)[ _-]", re.IGNORECASE
)


def _verdict(label: str) -> str:
    if stars := _STARS.fullmatch(label):
        return (CON, CON, NEUTRAL, PRO, PRO)[int(stars[1]) - 1]
    plain = standard_label(_DEGREE.sub("", label))
    return plain if plain in VERDICTS else standard_label(label)


def map_labels(theirs: tuple[str, ...]) -> tuple[tuple[str, ...], Floats]:
    """Our labels, and the matrix that sums their probabilities into ours. Labels that say nothing are kept."""
    verdicts = [_verdict(label) for label in theirs]
    ours = ordered_labels(set(verdicts))
    return ours, np.eye(len(ours), dtype=np.float32)[[ours.index(verdict) for verdict in verdicts]]
