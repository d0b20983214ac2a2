"""Tasks as mappings of labels: relevance merges pro and con, and polarity drops neutral."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from proscons.errors import InputError
from proscons.models.classifier import Classifier, Floats
from proscons.text.labels import CON, NEUTRAL, PRO, RELEVANT, VERDICTS

_TASK_LABELS = {"relevance": (NEUTRAL, RELEVANT), "polarity": (PRO, CON), "hierarchical": VERDICTS}


def task_labels(labels: tuple[str, ...], task: str, owner: str = "the data") -> tuple[str, ...]:
    """The task's labels, if those given can be mapped to them. The joint task takes any as they are."""
    if task not in _TASK_LABELS:
        return labels
    wanted = _TASK_LABELS[task]
    if not ({*labels} <= {*VERDICTS, RELEVANT} and label_mapping(labels, wanted).any(axis=0).all()):
        needed = "neutral, and pro or con" if task == "relevance" else ", ".join(wanted)
        raise InputError(
            f"the {task} task needs the labels {needed}, and {owner} has {', '.join(labels[:10])}; "
            "rename them, or choose the joint task"
        )
    return wanted


def task_label(label: str, labels: Sequence[str]) -> str | None:
    """What a label is among a task's labels, if anything."""
    if label in labels:
        return label
    return RELEVANT if RELEVANT in labels and label in (PRO, CON) else None


def label_mapping(old: Sequence[str], new: Sequence[str]) -> Floats:
    """The matrix that sums probabilities of the old labels into the new."""
    return np.array([[task_label(label, new) == other for other in new] for label in old], np.float32)


def relabelled(probabilities: Floats, old: Sequence[str], new: Sequence[str]) -> Floats:
    # All of a sentence's probability may have been on a label that is dropped.
    summed = probabilities @ label_mapping(old, new) + np.float32(1e-12)
    shares: Floats = summed / summed.sum(axis=1, keepdims=True)
    return shares


@dataclass(frozen=True)
class Relabelled:
    """A classifier that answers with a task's labels."""

    classifier: Classifier
    labels: tuple[str, ...]

    def predict_proba(self, sentences: Sequence[str]) -> Floats:
        return relabelled(self.classifier.predict_proba(sentences), self.classifier.labels, self.labels)


def for_task(classifier: Classifier, task: str) -> Classifier:
    labels = task_labels(classifier.labels, task, "the model")
    return classifier if labels == classifier.labels else Relabelled(classifier, labels)
