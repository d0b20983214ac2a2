"""Systems side by side: the mean and spread of each over its runs, and a paired test against the first."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from msgspec.structs import asdict, replace

from proscons.evaluation.metrics import Numbers, named_score
from proscons.evaluation.results import ClassSpreads, Epoch, RecipeScores, RecipeTable, RunScores, Spread
from proscons.evaluation.scoring import Scored
from proscons.evaluation.significance import RESAMPLES, bootstrap_p_value, holm, paired_t_test


@dataclass(frozen=True)
class Outcome:
    """One system's run on one split."""

    seed: int
    # None for a fixed split.
    fold: int | None
    dev: Scored
    test: Scored
    # The review of each test sentence.
    groups: list[str]
    epochs: list[Epoch]
    best_epoch: int | None
    # The metric that picked that epoch.
    chosen_by: str


def spread(values: Sequence[float]) -> Spread:
    return Spread(float(np.mean(values)), float(np.std(values, ddof=1)) if len(values) > 1 else None)


def compare(systems: Mapping[str, Sequence[Outcome]], metric: str) -> list[RecipeTable]:
    """A table for each set of labels, since only systems that answer the same question can be compared."""
    tables: dict[tuple[str, ...], dict[str, Sequence[Outcome]]] = {}
    for name, outcomes in systems.items():
        tables.setdefault(outcomes[0].test.labels, {})[name] = outcomes
    return [_table(table, labels, metric) for labels, table in tables.items()]


def _table(systems: Mapping[str, Sequence[Outcome]], labels: tuple[str, ...], metric: str) -> RecipeTable:
    baseline, *rivals = systems.values()
    baseline_scores, *rival_scores = ([run.test.score(metric) for run in runs] for runs in systems.values())
    if folds := baseline[-1].fold:
        test = "corrected paired t-test over folds"
        p_values = [paired_t_test(scores, baseline_scores, 1 / (folds - 1)) for scores in rival_scores]
    else:
        test = "paired bootstrap over reviews and seeds"
        resampled = _resampled_scores(baseline, metric)
        p_values = [bootstrap_p_value(_resampled_scores(rival, metric) - resampled) for rival in rivals]
    first, *others = (_row(name, outcomes, metric) for name, outcomes in systems.items())
    tested = [
        replace(row, difference=float(np.mean(scores) - np.mean(baseline_scores)), p_value=p_value)
        for row, scores, p_value in zip(others, rival_scores, holm(p_values), strict=True)
    ]
    return RecipeTable(list(labels), metric, test, [first, *tested])


def _row(name: str, outcomes: Sequence[Outcome], metric: str) -> RecipeScores:
    runs = [_run_scores(outcome, metric) for outcome in outcomes]
    return RecipeScores(
        recipe=name,
        dev=spread([run.dev for run in runs]),
        accuracy=spread([run.accuracy for run in runs]),
        macro_f1=spread([run.macro_f1 for run in runs]),
        f1=spread([run.f1 for run in runs]),
        classes={label: _class_spreads(runs, label) for label in runs[0].labels},
        confusion=np.sum([run.confusion for run in runs], axis=0).tolist(),
        epochs=float(np.mean([len(run.epochs) for run in runs])),
        runs=runs,
    )


def _run_scores(outcome: Outcome, metric: str) -> RunScores:
    return RunScores(
        **asdict(outcome.test.summary()),
        seed=outcome.seed,
        fold=outcome.fold,
        dev=outcome.dev.score(metric),
        f1=outcome.test.score("f1"),
        best_epoch=outcome.best_epoch,
        chosen_by=outcome.chosen_by,
        epochs=outcome.epochs,
    )


def _class_spreads(runs: Sequence[RunScores], label: str) -> ClassSpreads:
    scores = [run.classes[label] for run in runs]
    return ClassSpreads(
        precision=spread([score.precision for score in scores]),
        recall=spread([score.recall for score in scores]),
        f1=spread([score.f1 for score in scores]),
    )


def _resampled_scores(outcomes: Sequence[Outcome], metric: str) -> Numbers:
    """The mean score over seeds and reviews drawn afresh (Sellam et al. 2022). Every system gets the same draws."""
    random, labels = np.random.default_rng(0), outcomes[0].test.labels
    reviews = np.unique(outcomes[0].groups, return_inverse=True)[1]
    cells = [outcome.test.gold * len(labels) + outcome.test.predicted for outcome in outcomes]
    count, means = reviews.max() + 1, []
    for _ in range(RESAMPLES):
        weights = np.bincount(random.integers(count, size=count), minlength=count)[reviews]
        drawn = [
            np.bincount(cells[at], weights, len(labels) ** 2) for at in random.integers(len(cells), size=len(cells))
        ]
        means.append(np.mean([named_score(metric, counts.reshape(len(labels), -1), labels) for counts in drawn]))
    return np.array(means)
