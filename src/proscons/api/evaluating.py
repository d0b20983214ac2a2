"""The job behind `proscons evaluate`."""

from collections.abc import Sequence
from typing import Any

from proscons.errors import InputError
from proscons.evaluation.scoring import Scored
from proscons.formats.columns import find_column
from proscons.formats.labelled import Example
from proscons.models.classifier import Classifier
from proscons.text.labels import MIXED


def evaluate(classifier: Classifier, examples: Sequence[Example], by: str | None = None) -> dict[str, Any]:
    """Scores as plain values. Mixed sentences have no one verdict, so they are counted and left out."""
    kept = [example for example in examples if example.label != MIXED or MIXED in classifier.labels]
    if not kept:
        raise InputError("every sentence is labelled mixed; give some that have one verdict")
    columns = list(dict.fromkeys(column for example in kept for column in example.fields))
    column = find_column(columns, by, "the data", "--by") if by else None
    probabilities = classifier.predict_proba([example.text for example in kept])
    scored = Scored.of(classifier.labels, [example.label for example in kept], probabilities)
    report = scored.summary() | {"mixed_left_out": len(examples) - len(kept)}
    if column is not None:
        groups = scored.by([str(example.fields.get(column, "")) for example in kept])
        report["by"] = {value: group.summary() for value, group in groups.items()}
    return report
