"""MAP and NDCG@20 for each query, as trec_eval computes them.

trec_eval itself has no build for some platforms, and takes memory in proportion to the largest gain.
"""

from collections.abc import Sequence
from typing import Literal

import numpy as np

from proscons.formats.corpora.runs import Run
from proscons.formats.corpora.topics import Qrels
from proscons.models.classifier import Integers
from proscons.ranking.index import Doubles

Gain = Literal["linear", "exponential"]
MAP, NDCG = "MAP", "NDCG@20"

_NDCG_DEPTH = 20


def gain_of(grade: int, gain: Gain) -> int:
    """The Web track's exponential gain is 2^grade - 1. Spam, graded -2, gains as little as any other miss."""
    return max(grade, 0) if gain == "linear" else (1 << max(grade, 0)) - 1


class Measures:
    """Scores runs on all the judged queries. One that a run leaves out scores zero."""

    def __init__(self, qrels: Qrels, gain: Gain = "linear") -> None:
        self._qrels, self._gain = qrels, gain

    def __call__(self, run: Run) -> dict[str, Doubles]:
        """Each measure's values, in the order of the judged queries."""
        precisions, ndcgs = np.zeros((2, len(self._qrels)))
        for place, (query, judged) in enumerate(self._qrels.items()):
            scores = run.get(query, {})
            # trec_eval breaks ties by id, the last first.
            ranking = sorted(scores, key=lambda name: (scores[name], name), reverse=True)
            found = np.array([judged.get(name, 0) for name in ranking])
            ideal = np.array(sorted(judged.values(), reverse=True))
            if (ideal > 0).any():
                precisions[place] = _average_precision(found, ideal)
                ndcgs[place] = self._dcg(found) / self._dcg(ideal)
        return {MAP: precisions, NDCG: ndcgs}

    def _dcg(self, grades: Integers) -> float:
        gains = np.array([gain_of(grade, self._gain) for grade in grades[:_NDCG_DEPTH].tolist()])
        ranks = np.arange(1, len(gains) + 1)
        return float((gains / np.log2(ranks + 1)).sum())


def _average_precision(found: Integers, ideal: Integers) -> float:
    """The mean, over all the relevant documents, of the precision down to each. One that is not found counts 0."""
    ranks = np.flatnonzero(found > 0) + 1
    relevant_so_far = np.arange(1, len(ranks) + 1)
    return float((relevant_so_far / ranks).sum() / (ideal > 0).sum())


def ranked(ids: Sequence[str], scores: Doubles) -> dict[str, float]:
    """The documents with their scores, the best first. Ties keep their order.

    Evaluators compare scores as float32 and order ties by id, so each tie is lowered to the next float32.
    """
    order = np.argsort(-scores, kind="stable")
    # Number the float32 values in order, so that neighbouring values are one step apart.
    bits = scores[order].astype(np.float32).view(np.int32).astype(np.int64)
    steps, places = np.sign(bits) * (bits & 0x7FFFFFFF), np.arange(len(order))
    # Make each at least one step lower than the one before, and turn the steps back into values.
    steps = np.minimum.accumulate(steps + places) - places
    falling = np.sign(steps) * np.abs(steps).astype(np.int32).view(np.float32)
    return dict(zip([ids[at] for at in order.tolist()], falling.tolist(), strict=True))
