"""What evaluate, crossval and tune return. Each field is also a key of their JSON, where scores run from 0 to 1."""

import json
from typing import Any

import msgspec

# The ends of a 95% bootstrap interval.
Interval = tuple[float, float]
# One epoch of a learning curve, as a manifest stores it.
Epoch = dict[str, Any]


class Result(msgspec.Struct, frozen=True, omit_defaults=True):
    """A field that is at its default is left out of the JSON."""

    def to_dict(self) -> dict[str, Any]:
        """Plain values, as in the command's JSON."""
        values: dict[str, Any] = json.loads(json.dumps(msgspec.to_builtins(self)))
        return values


class ClassScores(Result, frozen=True):
    precision: float
    recall: float
    f1: float
    # How many sentences have the label.
    support: int


class LabelScores(Result, frozen=True):
    """How well some sentences were labelled."""

    sentences: int
    accuracy: float
    macro_f1: float
    calibration_error: float
    classes: dict[str, ClassScores]
    labels: list[str]
    # A row for each true label, and a column for each predicted one.
    confusion: list[list[int]]


class ClassIntervals(Result, frozen=True):
    precision: Interval
    recall: Interval
    f1: Interval


class Intervals(Result, frozen=True):
    accuracy: Interval
    macro_f1: Interval
    classes: dict[str, ClassIntervals]


class GroupScores(LabelScores, frozen=True):
    """For one value of a column. Only the largest groups have intervals."""

    intervals: Intervals | None = None


class Mistake(Result, frozen=True):
    text: str
    label: str
    predicted: str
    probability: float


class LearningCurve(Result, frozen=True):
    name: str
    epochs: list[Epoch]
    metric: str


class EvaluationScores(LabelScores, frozen=True):
    intervals: Intervals
    mixed_left_out: int
    neutral_left_out: int
    errors: list[Mistake]
    model: str
    task: str
    curves: list[LearningCurve]
    by_column: str | None = None
    by: dict[str, GroupScores] | None = None


class Spread(Result, frozen=True):
    mean: float
    # The sample's standard deviation, so a single value has none.
    std: float | None


class ClassSpreads(Result, frozen=True):
    precision: Spread
    recall: Spread
    f1: Spread


class RunScores(LabelScores, frozen=True):
    """One recipe on one split."""

    seed: int
    # None for a fixed split.
    fold: int | None
    dev: float
    # The mean F1 of the labels other than neutral.
    f1: float
    best_epoch: int | None
    # The metric that picked that epoch.
    chosen_by: str
    epochs: list[Epoch]


class RecipeScores(Result, frozen=True):
    """One recipe over all its runs."""

    recipe: str
    dev: Spread
    accuracy: Spread
    macro_f1: Spread
    f1: Spread
    classes: dict[str, ClassSpreads]
    confusion: list[list[int]]
    epochs: float
    runs: list[RunScores]
    # Against the table's first recipe, which has neither.
    difference: float | None = None
    p_value: float | None = None


class RecipeTable(Result, frozen=True):
    """The recipes that have the same labels."""

    labels: list[str]
    metric: str
    test: str
    rows: list[RecipeScores]


class CrossvalScores(Result, frozen=True):
    folds: int | None
    seeds: int
    tables: list[RecipeTable]


class Trial(Spread, frozen=True):
    settings: dict[str, Any]


class TuningScores(Result, frozen=True):
    recipe: str
    strategy: str
    metric: str
    trials: list[Trial]
    best: Trial
