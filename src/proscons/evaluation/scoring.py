"""A classifier's predictions beside the true labels, and the scores that follow from them."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from proscons.errors import InputError
from proscons.evaluation import metrics
from proscons.evaluation.folds import numbered
from proscons.evaluation.metrics import Indices, Numbers
from proscons.evaluation.results import ClassIntervals, ClassScores, Intervals, LabelScores, Mistake
from proscons.evaluation.significance import RESAMPLES, interval, resampled_sums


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
                f"{', '.join(labels)}",
                "rename them, or check {label_column} and {task}",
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

    def score(self, metric: str) -> float:
        return metrics.named_score(metric, self.confusion, self.labels)

    def intervals(self, groups: Sequence[str]) -> Intervals:
        """95% bootstrap intervals. A review's sentences are not independent, so whole groups are drawn."""
        size, group_of = len(self.labels), numbered(groups)
        cells, cell_of = np.unique(self.gold * size + self.predicted, return_inverse=True)
        counts = np.zeros((group_of.max() + 1, len(cells)), np.int32)
        np.add.at(counts, (group_of, cell_of), 1)
        confusions = np.zeros((RESAMPLES, size * size), np.int64)
        confusions[:, cells] = resampled_sums(counts)
        samples = confusions.reshape(-1, size, size)
        # By sample, then precision, recall and F1, then label.
        by_class = np.array([metrics.precision_recall_f1(sample) for sample in samples])
        return Intervals(
            accuracy=interval([metrics.accuracy(sample) for sample in samples]),
            macro_f1=interval([metrics.macro_f1(sample) for sample in samples]),
            classes={
                label: ClassIntervals(*map(interval, by_class[:, :, at].T)) for at, label in enumerate(self.labels)
            },
        )

    def worst_errors(self, texts: Sequence[str], count: int) -> list[Mistake]:
        """The wrong answers that gave the true label the least probability."""
        predicted = self.predicted
        wrong = np.flatnonzero(predicted != self.gold)
        worst = wrong[np.argsort(self.probabilities[wrong, self.gold[wrong]], kind="stable")[:count]]
        return [
            Mistake(
                text=texts[at],
                label=self.labels[self.gold[at]],
                predicted=self.labels[predicted[at]],
                probability=float(self.probabilities[at, predicted[at]]),
            )
            for at in worst
        ]

    def by(self, values: Sequence[str]) -> dict[str, "Scored"]:
        rows = defaultdict(list)
        for row, value in enumerate(values):
            rows[value].append(row)
        return {value: Scored(self.labels, self.gold[at], self.probabilities[at]) for value, at in sorted(rows.items())}

    def summary(self) -> LabelScores:
        confusion = self.confusion
        columns = zip(self.labels, *metrics.precision_recall_f1(confusion), confusion.sum(axis=1), strict=True)
        return LabelScores(
            sentences=len(self.gold),
            accuracy=metrics.accuracy(confusion),
            macro_f1=metrics.macro_f1(confusion),
            calibration_error=metrics.calibration_error(self.probabilities.max(axis=1), self.predicted == self.gold),
            classes={
                label: ClassScores(float(precision), float(recall), float(f1), int(support))
                for label, precision, recall, f1, support in columns
            },
            labels=list(self.labels),
            confusion=confusion.tolist(),
        )
