"""The job behind `proscons evaluate`."""

from collections.abc import Sequence
from typing import Any

from proscons.errors import InputError
from proscons.evaluation.scoring import Scored
from proscons.formats.corpora.labelled import Example
from proscons.formats.tables.categories import Categories
from proscons.formats.tables.columns import find_column
from proscons.models.cascade import STAGES
from proscons.models.classifier import Classifier
from proscons.models.folder import model_folder, read_manifest
from proscons.models.loading import HUB_PREFIX, is_keyphrase_dictionary
from proscons.models.tasks import for_task, task_label
from proscons.text.labels import MIXED, NEUTRAL

# In a breakdown, only so many of the largest groups get intervals.
_GROUPS_WITH_INTERVALS = 20


def evaluate(
    classifier: Classifier, examples: Sequence[Example], by: str | None = None, task: str = "joint", errors: int = 0
) -> dict[str, Any]:
    """Scores as plain values. Mixed sentences have no one verdict, so they are counted and left out."""
    classifier = for_task(classifier, task)
    plain = [example for example in examples if example.label != MIXED or MIXED in classifier.labels]
    kept = [example for example in plain if example.label != NEUTRAL or task != "polarity"]
    if not kept:
        raise InputError(f"every sentence is labelled mixed{' or neutral' * bool(plain)}; give some with one verdict")
    columns = list(dict.fromkeys(column for example in kept for column in example.fields))
    column = find_column(columns, by, "the data", "by") if by else None
    texts, groups = [example.text for example in kept], [example.group for example in kept]
    gold = [task_label(example.label, classifier.labels) or example.label for example in kept]
    scored = Scored.of(classifier.labels, gold, classifier.predict_proba(texts))
    report: dict[str, Any] = scored.summary() | {
        "intervals": scored.intervals(groups),
        "mixed_left_out": len(examples) - len(plain),
        "neutral_left_out": len(plain) - len(kept),
        "errors": scored.worst_errors(texts, errors),
    }
    if column is not None:
        categories = Categories()
        keys = [categories.add(example.fields.get(column)) for example in kept]
        values = [str(categories.name(key)) if key else "" for key in keys]
        parts = scored.by(values)
        report |= {"by_column": column, "by": {value: part.summary() for value, part in parts.items()}}
        for value in sorted(parts, key=lambda value: -len(parts[value].gold))[:_GROUPS_WITH_INTERVALS]:
            own = [group for group, other in zip(groups, values, strict=True) if other == value]
            report["by"][value]["intervals"] = parts[value].intervals(own)
    return report


def model_history(name: str | None) -> dict[str, Any]:
    """The model's name, the task that it was trained for, and the learning curves of its networks."""
    if (name is not None and name.startswith(HUB_PREFIX)) or is_keyphrase_dictionary(name):
        return {"model": name, "task": "joint", "curves": []}
    folder = model_folder(name)
    own = read_manifest(folder)
    parts = {stage: read_manifest(folder / stage) for stage in STAGES} if own.kind == "cascade" else {"Training": own}
    curves = [
        {"name": title, "epochs": epochs, "metric": part.recipe["metric"]}
        for title, part in parts.items()
        if (epochs := part.training.get("epochs")) and "loss" in epochs[0]
    ]
    return {
        "model": folder.name if name else "the bundled model",
        "task": own.recipe.get("task", "joint"),
        "curves": curves,
    }
