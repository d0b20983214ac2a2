"""MAP and NDCG@20 for each query, as trec_eval computes them."""

from collections.abc import Sequence
from typing import Literal

import ir_measures
import numpy as np

from proscons.formats.corpora.runs import Run
from proscons.formats.corpora.topics import Qrels
from proscons.ranking.index import Doubles

Gain = Literal["linear", "exponential"]
MAP, NDCG = "MAP", "NDCG@20"


def gain_of(grade: int, gain: Gain) -> int:
    """The Web track's exponential gain is 2^grade - 1. Spam, graded -2, gains as little as any other miss."""
    return max(grade, 0) if gain == "linear" else (1 << max(grade, 0)) - 1


class Measures:
    """Scores runs on all the judged queries. One that a run leaves out scores zero."""

    def __init__(self, qrels: Qrels, gain: Gain = "linear") -> None:
        self._places = {query: place for place, query in enumerate(qrels)}
        # A gain is above zero just where the grade is, so MAP reads the same from either.
        gains = {query: {name: gain_of(grade, gain) for name, grade in own.items()} for query, own in qrels.items()}
        self._names = {ir_measures.AP: MAP, ir_measures.nDCG @ 20: NDCG}
        self._evaluator = ir_measures.pytrec_eval.evaluator(list(self._names), gains)

    def __call__(self, run: Run) -> dict[str, Doubles]:
        """Each measure's values, in the order of the judged queries."""
        values = {name: np.zeros(len(self._places)) for name in self._names.values()}
        for found in self._evaluator.iter_calc(run):
            values[self._names[found.measure]][self._places[found.query_id]] = found.value
        return values


def ranked(ids: Sequence[str], scores: Doubles) -> dict[str, float]:
    """The documents with their scores, the best first. Ties keep their order.

    Evaluators compare scores as float32 and order ties by id, so each tie is lowered to the next float32.
    """
    order = np.argsort(-scores, kind="stable")
    bits = scores[order].astype(np.float32).view(np.int32).astype(np.int64)
    steps, places = np.sign(bits) * (bits & 0x7FFFFFFF), np.arange(len(order))
    steps = np.minimum.accumulate(steps + places) - places
    falling = np.sign(steps) * np.abs(steps).astype(np.int32).view(np.float32)
    return dict(zip([ids[at] for at in order.tolist()], falling.tolist(), strict=True))
