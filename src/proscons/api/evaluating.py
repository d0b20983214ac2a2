"""`evaluate`: a model's scores on labelled sentences."""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Literal, Unpack, get_args

from msgspec.structs import asdict, replace

from proscons.api.arguments import Reading, check_choice, check_range, read_options
from proscons.api.model import Model, load
from proscons.errors import InputError
from proscons.evaluation.results import EvaluationScores, GroupScores, LearningCurve
from proscons.evaluation.scoring import Scored
from proscons.formats.corpora.labelled import Example, read_examples
from proscons.formats.memory import Data, as_paths
from proscons.formats.tables.categories import Categories
from proscons.formats.tables.columns import find_column
from proscons.models.cascade import STAGES
from proscons.models.classifier import Classifier
from proscons.models.folder import model_folder, parse_manifest
from proscons.models.loading import HUB_PREFIX, is_keyphrase_dictionary
from proscons.models.tasks import for_task, task_label
from proscons.reports import score_pages
from proscons.reports.scores import evaluation_view
from proscons.text.labels import MIXED, NEUTRAL, RELEVANT

Task = Literal["joint", "relevance", "polarity"]

# In a breakdown, only so many of the largest groups get intervals.
_GROUPS_WITH_INTERVALS = 20


class Evaluation(EvaluationScores, frozen=True):
    """`accuracy`, `macro_f1`, the scores of the `classes`, their `intervals`, and the worst `errors`."""

    def __str__(self) -> str:
        return evaluation_view(self)

    def to_html(self) -> str:
        """The self-contained report."""
        return score_pages.evaluation_page(self)

    def _repr_html_(self) -> str:
        return score_pages.evaluation_fragment(self)


def evaluate(
    data: Data,
    model: Model | str | Path | None = None,
    *,
    by: str | None = None,
    task: Task | None = None,
    errors: int = 10,
    label_column: str | None = None,
    group_column: str | None = None,
    trust_remote_code: bool = False,
    **reading: Unpack[Reading],
) -> Evaluation:
    """Score a model, by default the bundled one, against labelled sentences: files, rows or a data frame.

    `by` also scores each value of a column. `task` is by default the one that the model was trained for.
    """
    check_choice("task", task, (None, *get_args(Task)))
    check_range("errors", errors, 0, sys.maxsize)
    examples = read_examples(as_paths(data, "data"), read_options(reading), label_column, group_column)
    if isinstance(model, Model):
        own_task = "relevance" if RELEVANT in model.labels else "joint"
        return score_examples(model.classifier, examples, by, task or own_task, errors)
    classifier = load(model, trust_remote_code=trust_remote_code).classifier
    if str(model).startswith(HUB_PREFIX) or is_keyphrase_dictionary(model):
        return replace(score_examples(classifier, examples, by, task or "joint", errors), model=str(model))
    folder = model_folder(model)
    scores = score_examples(
        classifier, examples, by, task or parse_manifest(folder).recipe.get("task", "joint"), errors
    )
    return replace(scores, model=folder.name if model else "the bundled model", curves=learning_curves(folder))


def score_examples(
    classifier: Classifier, examples: Sequence[Example], by: str | None = None, task: str = "joint", errors: int = 0
) -> Evaluation:
    """Mixed sentences have no one verdict, so they are counted and left out."""
    classifier = for_task(classifier, task)
    plain = [example for example in examples if example.label != MIXED or MIXED in classifier.labels]
    kept = [example for example in plain if example.label != NEUTRAL or task != "polarity"]
    if not kept:
        labels = "mixed or neutral" if plain else "mixed"
        raise InputError(f"every sentence is labelled {labels}; give some with one verdict")
    columns = list(dict.fromkeys(column for example in kept for column in example.fields))
    column = find_column(columns, by, "the data", "by") if by else None
    texts = [example.text for example in kept]
    gold = [task_label(example.label, classifier.labels) or example.label for example in kept]
    scored = Scored.of(classifier.labels, gold, classifier.predict_proba(texts))
    return Evaluation(
        **asdict(scored.summary()),
        intervals=scored.intervals([example.group for example in kept]),
        mixed_left_out=len(examples) - len(plain),
        neutral_left_out=len(plain) - len(kept),
        errors=scored.worst_errors(texts, errors),
        model="the given model",
        task=task,
        curves=[],
        by_column=column,
        by=None if column is None else _breakdown(scored, kept, column),
    )


def _breakdown(scored: Scored, examples: Sequence[Example], column: str) -> dict[str, GroupScores]:
    categories = Categories()
    keys = [categories.add(example.fields.get(column)) for example in examples]
    values = [str(categories.name(key)) if key else "" for key in keys]
    parts = scored.by(values)
    groups = {value: GroupScores(**asdict(part.summary())) for value, part in parts.items()}
    for value in sorted(groups, key=lambda value: -groups[value].sentences)[:_GROUPS_WITH_INTERVALS]:
        reviews = [example.group for example, own in zip(examples, values, strict=True) if own == value]
        groups[value] = replace(groups[value], intervals=parts[value].intervals(reviews))
    return groups


def learning_curves(folder: Path) -> list[LearningCurve]:
    """One for each network in a model folder."""
    own = parse_manifest(folder)
    parts = {stage: parse_manifest(folder / stage) for stage in STAGES} if own.kind == "cascade" else {"Training": own}
    return [
        LearningCurve(title, epochs, part.recipe["metric"])
        for title, part in parts.items()
        if (epochs := part.training.get("epochs")) and "loss" in epochs[0]
    ]
