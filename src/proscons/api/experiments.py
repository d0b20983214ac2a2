"""`crossval`: recipes compared over folds and seeds."""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Literal, Unpack, get_args

from msgspec.structs import asdict

from proscons.api.arguments import Reading, check_choice, check_range, one_path, read_options
from proscons.errors import InputError, require_extra
from proscons.evaluation.results import CrossvalScores
from proscons.formats.memory import Data, as_paths
from proscons.reports import score_pages
from proscons.reports.scores import crossval_view
from proscons.training.recipe_files import Changes

Metric = Literal["accuracy", "macro_f1", "f1"]

_FOLDS = 10
_MOST_SEEDS = 100


class Crossval(CrossvalScores, frozen=True):
    """One of `tables` for each set of labels, with one of its `rows` for each recipe."""

    def to_records(self) -> list[dict[str, Any]]:
        """One flat row for each run, as a data frame takes them."""
        columns = ("seed", "fold", "accuracy", "macro_f1", "f1")
        rows = [row for table in self.tables for row in table.rows]
        return [
            {"recipe": row.recipe} | {key: getattr(run, key) for key in columns} for row in rows for run in row.runs
        ]

    def __str__(self) -> str:
        return crossval_view(self)

    def to_html(self) -> str:
        """The self-contained report."""
        return score_pages.crossval_page(self)

    def _repr_html_(self) -> str:
        return score_pages.crossval_fragment(self)


def crossval(
    data: Data,
    recipes: str | Sequence[str | Path] = ("majority", "scratch"),
    *,
    folds: int | None = None,
    seeds: int = 1,
    settings: Changes = (),
    dev: Data | None = None,
    test: Data | None = None,
    vectors: str | Path | None = None,
    metric: Metric | None = None,
    runs: str | Path | None = None,
    label_column: str | None = None,
    group_column: str | None = None,
    **reading: Unpack[Reading],
) -> Crossval:
    """Train and score each recipe on labelled sentences, over ten folds or on `test`. The first is the baseline.

    `runs` is a folder that keeps the finished runs, so that the same call resumes.
    """
    require_extra("train")
    from proscons.training.experiments.experiment import Experiment, compare_recipes

    names = [str(recipes)] if isinstance(recipes, str | Path) else [str(name) for name in recipes]
    if not names:
        raise InputError("there is nothing to compare", "name at least one in {recipes}")
    if folds is not None:
        check_range("folds", folds, 2, sys.maxsize)
    check_range("seeds", seeds, 1, _MOST_SEEDS)
    check_choice("metric", metric, (None, *get_args(Metric)))
    experiment = Experiment(
        data=as_paths(data, "data"),
        dev=one_path(dev, "dev"),
        test=one_path(test, "test"),
        folds=_FOLDS if folds is None and test is None else folds,
        seeds=seeds,
        changes=settings,
        vectors=None if vectors is None else str(vectors),
        metric=metric,
        runs=None if runs is None else Path(runs),
        label_column=label_column,
        group_column=group_column,
        options=read_options(reading),
    )
    return Crossval(**asdict(compare_recipes(experiment, names)))
