"""A classifier's predictions beside the true labels, and the scores that follow from them."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from proscons.errors import InputError
from proscons.evaluation import metrics
from proscons.evaluation.metrics import Indices, Numbers


@dataclass(frozen=True)
class Scored:
    """One entry for each sentence. Every table is a view of these."""

    labels: tuple[str, ...]
    gold: Indices
    probabilities: Numbers

    @classmethod
    def of(cls, labels: Sequence[str], gold: Sequence[str], probabilities: Numbers) -> "Scored":
        """The model chooses among the labels that the data has, so a three-way model can take a two-way test."""
        present = set(gold)
        if unknown := sorted(present.difference(labels)):
            raise InputError(
                f"the data has labels that the model lacks: {', '.join(unknown[:10])}; the model's are "
                f"{', '.join(labels)}. Rename them, or check --label-column"
            )
        kept = [label for label in labels if label in present or len(present) == 1]
        chosen = probabilities[:, [labels.index(label) for label in kept]] + 1e-12
        return cls(tuple(kept), np.array([kept.index(label) for label in gold]), chosen / chosen.sum(1, keepdims=True))

    @property
    def predicted(self) -> Indices:
        best: Indices = self.probabilities.argmax(axis=1)
        return best

    @property
    def confusion(self) -> Indices:
        return metrics.confusion_matrix(self.gold, self.predicted, len(self.labels))

    def by(self, values: Sequence[str]) -> dict[str, "Scored"]:
        rows = defaultdict(list)
        for row, value in enumerate(values):
            rows[value].append(row)
        return {value: Scored(self.labels, self.gold[at], self.probabilities[at]) for value, at in sorted(rows.items())}

    def summary(self) -> dict[str, Any]:
        confusion = self.confusion
        columns = zip(self.labels, *metrics.precision_recall_f1(confusion), confusion.sum(axis=1), strict=True)
        return {
            "sentences": len(self.gold),
            "accuracy": metrics.accuracy(confusion),
            "macro_f1": metrics.macro_f1(confusion),
            "calibration_error": metrics.calibration_error(self.probabilities.max(axis=1), self.predicted == self.gold),
            "classes": {
                label: {"precision": float(p), "recall": float(r), "f1": float(f1), "support": int(support)}
                for label, p, r, f1, support in columns
            },
            "labels": list(self.labels),
            "confusion": confusion.tolist(),
        }
