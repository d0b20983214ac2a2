"""The results of evaluate, crossval and tune as tables, for the terminal and the pages alike."""

import json
from collections.abc import Sequence
from typing import NamedTuple

from proscons.evaluation.results import (
    CrossvalScores,
    EvaluationScores,
    GroupScores,
    Interval,
    RecipeScores,
    RecipeTable,
    Spread,
    Trial,
    TuningScores,
)
from proscons.reports.terminal import one_line, p_value, percent, text_table

METRIC_NAMES = {"accuracy": "accuracy", "macro_f1": "macro-F1", "f1": "F1 without neutral"}
_LONGEST_QUOTE = 100


class ScoreTable(NamedTuple):
    caption: str
    header: Sequence[str]
    rows: Sequence[Sequence[object]]


def as_text(tables: Sequence[ScoreTable]) -> str:
    return "\n".join(f"{one_line(table.caption)}\n{text_table(table.header, table.rows)}" for table in tables)


def _within(value: float, bounds: Interval | None) -> str:
    return percent(value) + (f" ({percent(bounds[0])}-{percent(bounds[1])})" if bounds else "")


def _spread(scores: Spread) -> str:
    return percent(scores.mean) + ("" if scores.std is None else f" ± {percent(scores.std)}")


def _totals(scores: EvaluationScores | GroupScores) -> tuple[str, str]:
    """Accuracy and macro-F1."""
    if scores.intervals is None:
        return percent(scores.accuracy), percent(scores.macro_f1)
    return _within(scores.accuracy, scores.intervals.accuracy), _within(scores.macro_f1, scores.intervals.macro_f1)


def evaluation_headline(report: EvaluationScores) -> str:
    reasons = {"mixed": report.mixed_left_out, "neutral": report.neutral_left_out}
    left_out = "".join(f" ({count:,} {label} ones left out)" for label, count in reasons.items() if count)
    accuracy, macro_f1 = _totals(report)
    return (
        f"{report.sentences:,} sentences{left_out}: accuracy {accuracy}, macro-F1 {macro_f1}, "
        f"calibration error {report.calibration_error:.3f}"
    )


def class_table(report: EvaluationScores) -> ScoreTable:
    rows = []
    for label, scores in report.classes.items():
        bounds = report.intervals.classes[label]
        precision, recall = _within(scores.precision, bounds.precision), _within(scores.recall, bounds.recall)
        rows.append((label, precision, recall, _within(scores.f1, bounds.f1), scores.support))
    return ScoreTable("By label, with 95% bootstrap intervals", ("", "precision", "recall", "F1", "sentences"), rows)


def _confusion_table(report: EvaluationScores) -> ScoreTable:
    rows = [(label, *counts) for label, counts in zip(report.labels, report.confusion, strict=True)]
    return ScoreTable("Confusion matrix", ("true \\ predicted", *report.labels), rows)


def breakdown_table(report: EvaluationScores) -> ScoreTable:
    rows = [(value or "(empty)", group.sentences, *_totals(group)) for value, group in (report.by or {}).items()]
    return ScoreTable(f"By {report.by_column}", ("", "sentences", "accuracy", "macro-F1"), rows)


def error_table(report: EvaluationScores, longest: int) -> ScoreTable:
    rows = []
    for error in report.errors:
        text = one_line(error.text)
        quote = text if len(text) <= longest else f"{text[: longest - 1]}…"
        rows.append((quote, error.label, error.predicted, f"{error.probability:.0%}"))
    return ScoreTable("The worst errors", ("sentence", "true", "predicted", "sure"), rows)


def evaluation_view(report: EvaluationScores) -> str:
    tables = [class_table(report), _confusion_table(report)]
    if report.by:
        tables.append(breakdown_table(report))
    if report.errors:
        tables.append(error_table(report, _LONGEST_QUOTE))
    return f"{evaluation_headline(report)}\n\n{as_text(tables)}"


def design(report: CrossvalScores) -> str:
    splits = f"{report.folds} folds" if report.folds else "One split"
    seeds = f"{report.seeds} seeds" if report.seeds > 1 else "one seed"
    runs = (report.folds or 1) * report.seeds
    shown = f": mean ± standard deviation of {runs} runs" if runs > 1 else ""
    return f"{splits}, {seeds}{shown}."


def comparison_table(table: RecipeTable) -> ScoreTable:
    metric = METRIC_NAMES[table.metric]
    caption = f"Labels {', '.join(table.labels)}"
    header = ["recipe", "epochs", f"dev {metric}", "accuracy", "macro-F1", *(f"F1 {label}" for label in table.labels)]
    if len(table.rows) == 1:
        return ScoreTable(caption, header, [_score_cells(table.rows[0])])
    caption += f". Gain in {metric} over {table.rows[0].recipe}; p by a {table.test}, with Holm's correction"
    return ScoreTable(caption, [*header, "gain", "p"], [_score_cells(row) + _test_cells(row) for row in table.rows])


def _score_cells(row: RecipeScores) -> list[str]:
    epochs = f"{row.epochs:.0f}" if row.epochs else ""
    by_label = [percent(scores.f1.mean) for scores in row.classes.values()]
    return [row.recipe, epochs, percent(row.dev.mean), _spread(row.accuracy), _spread(row.macro_f1), *by_label]


def _test_cells(row: RecipeScores) -> list[str]:
    if row.difference is None or row.p_value is None:
        return ["", ""]
    return [f"{100 * row.difference:+.1f}", p_value(row.p_value)]


def precision_recall_table(table: RecipeTable) -> ScoreTable:
    header = [f"{score} {label}" for label in table.labels for score in ("precision", "recall")]
    rows = [
        [
            row.recipe,
            *(_spread(score) for scores in row.classes.values() for score in (scores.precision, scores.recall)),
        ]
        for row in table.rows
    ]
    return ScoreTable("Precision and recall", ["recipe", *header], rows)


def crossval_view(report: CrossvalScores) -> str:
    return f"{design(report)}\n\n{as_text([comparison_table(table) for table in report.tables])}"


def _trial_name(trial: Trial) -> str:
    settings = [f"{key} = {json.dumps(value)}" for key, value in trial.settings.items()]
    return ", ".join(settings) or "the recipe as it is"


def tuning_view(report: TuningScores) -> str:
    base = report.trials[0].mean
    rows = [(_trial_name(trial), _spread(trial), f"{100 * (trial.mean - base):+.1f}") for trial in report.trials]
    caption = f"{report.recipe}: {len(rows)} trials by {report.strategy}"
    table = ScoreTable(caption, ("settings", METRIC_NAMES[report.metric], "gain"), rows)
    best = f"Best: {_trial_name(report.best)}, at {_spread(report.best)}."
    return f"{as_text([table])}\n{best} It was chosen on these sentences, so score it on others.\n"
