"""Systems side by side: the mean and spread of each over its runs, and a paired test against the first."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from proscons.evaluation.metrics import Numbers, named_score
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
    epochs: list[dict[str, Any]]
    best_epoch: int | None
    # The metric that picked that epoch.
    chosen_by: str


def spread(values: Sequence[float]) -> dict[str, Any]:
    """The deviation is the sample's, so a single value has none."""
    return {"mean": float(np.mean(values)), "std": float(np.std(values, ddof=1)) if len(values) > 1 else None}


def compare(systems: Mapping[str, Sequence[Outcome]], metric: str) -> list[dict[str, Any]]:
    """A table for each set of labels, since only systems that answer the same question can be compared."""
    tables: dict[tuple[str, ...], dict[str, Sequence[Outcome]]] = {}
    for name, outcomes in systems.items():
        tables.setdefault(outcomes[0].test.labels, {})[name] = outcomes
    return [_table(table, labels, metric) for labels, table in tables.items()]


def _table(systems: Mapping[str, Sequence[Outcome]], labels: tuple[str, ...], metric: str) -> dict[str, Any]:
    rows: list[dict[str, Any]] = [{"recipe": name} | _row(outcomes, metric) for name, outcomes in systems.items()]
    first, *others = systems.values()
    folds = first[-1].fold
    if folds:
        scores = [[outcome.test.score(metric) for outcome in outcomes] for outcomes in systems.values()]
        p_values = [paired_t_test(other, scores[0], 1 / (folds - 1)) for other in scores[1:]]
    else:
        base = _resampled_scores(first, metric)
        p_values = [bootstrap_p_value(_resampled_scores(other, metric) - base) for other in others]
    for row, p_value in zip(rows[1:], holm(p_values), strict=True):
        row |= {"difference": row[metric]["mean"] - rows[0][metric]["mean"], "p_value": p_value}
    test = "corrected paired t-test over folds" if folds else "paired bootstrap over reviews and seeds"
    return {"labels": list(labels), "metric": metric, "test": test, "rows": rows}


def _row(outcomes: Sequence[Outcome], metric: str) -> dict[str, Any]:
    runs: list[dict[str, Any]] = [
        {"seed": outcome.seed, "fold": outcome.fold, "dev": outcome.dev.score(metric), "f1": outcome.test.score("f1")}
        | outcome.test.summary()
        | {"best_epoch": outcome.best_epoch, "chosen_by": outcome.chosen_by, "epochs": outcome.epochs}
        for outcome in outcomes
    ]
    classes = {
        label: {key: spread([run["classes"][label][key] for run in runs]) for key in ("precision", "recall", "f1")}
        for label in outcomes[0].test.labels
    }
    return {key: spread([run[key] for run in runs]) for key in ("dev", "accuracy", "macro_f1", "f1")} | {
        "classes": classes,
        "confusion": np.sum([run["confusion"] for run in runs], axis=0).tolist(),
        "epochs": float(np.mean([len(run["epochs"]) for run in runs])),
        "runs": runs,
    }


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
