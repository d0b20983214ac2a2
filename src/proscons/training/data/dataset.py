"""Sentences and their targets, as the training loop takes them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from proscons.errors import InputError
from proscons.formats.corpora.labelled import Example
from proscons.formats.tables.columns import quoted
from proscons.models.classifier import Floats, Integers
from proscons.models.tasks import label_mapping, task_labels


@dataclass(frozen=True)
class Dataset:
    labels: tuple[str, ...]
    texts: list[str]
    # A probability for each label: one-hot for a person's label, soft for a teacher's.
    targets: Floats
    # How often each sentence is seen in an epoch, on average.
    weights: Floats

    @classmethod
    def of(cls, examples: Sequence[Example], labels: tuple[str, ...], weight: float = 1.0) -> "Dataset":
        unknown = sorted({example.label for example in examples}.difference(labels))
        if unknown:
            raise InputError(f"unknown labels {quoted(unknown)}; the model's labels are {quoted(labels)}")
        gold = np.array([labels.index(example.label) for example in examples], np.int64)
        targets = np.eye(len(labels), dtype=np.float32)[gold]
        return cls(labels, [example.text for example in examples], targets, np.full(len(gold), weight, np.float32))

    @classmethod
    def joined(cls, parts: Sequence["Dataset"]) -> "Dataset":
        return cls(
            parts[0].labels,
            [text for part in parts for text in part.texts],
            np.concatenate([part.targets for part in parts]),
            np.concatenate([part.weights for part in parts]),
        )

    def for_task(self, task: str) -> "Dataset":
        """With the task's labels, and without the sentences that it has no label for."""
        labels = task_labels(self.labels, task)
        if labels == self.labels:
            return self
        kept = self.task_rows(task)
        targets = self.targets[kept] @ label_mapping(self.labels, labels)
        texts = [self.texts[at] for at in kept]
        return Dataset(labels, texts, targets / targets.sum(axis=1, keepdims=True), self.weights[kept])

    def among(self, labels: tuple[str, ...]) -> "Dataset":
        """For a model that also has labels that the data lacks."""
        return replace(self, labels=labels, targets=self.targets @ label_mapping(self.labels, labels))

    def task_rows(self, task: str) -> Integers:
        """The sentences that the task has a label for."""
        return np.flatnonzero(label_mapping(self.labels, task_labels(self.labels, task))[self.gold].any(axis=1))

    @property
    def gold(self) -> Integers:
        best: Integers = self.targets.argmax(axis=1)
        return best
